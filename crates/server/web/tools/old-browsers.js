// What the oldest browsers that the page supports lack, according to MDN.

import { createRequire } from "node:module";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari_ios: 14, chrome_android: 80 };

function isSupported({ __compat: { support } }) {
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [support[browser]].flat().some((entry) => {
      const isPlain = !entry.prefix && !entry.alternative_name && !entry.flags;
      return isPlain && Number.parseFloat(String(entry.version_added).replace("≤", "")) <= oldest;
    }),
  );
}

/** Every class, global and member, with the name of its `owner` if it is a member. */
export const features = Object.entries({ ...api, ...javascript.builtins }).flatMap(
  ([owner, members]) => [
    { name: owner, isSupported: isSupported(members) },
    ...Object.entries(members)
      .filter(([, member]) => member.__compat)
      .map(([name, member]) => ({
        owner,
        isStatic: name.endsWith("_static"),
        name: name.replace("_static", "").replace(/^(.*)_event$/, "on$1"),
        isSupported: isSupported(member),
      })),
  ],
);
