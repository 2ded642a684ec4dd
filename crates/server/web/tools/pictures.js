// Takes the README's pictures. The students and their picks are made up.

import { join } from "node:path";
import { device, hostOf, studentAt } from "../tests/support/browser.js";
import { joinAll, pickAll } from "../tests/support/crowd.js";
import { ROOT, Server } from "../tests/support/programs.js";
import { withCleanUp } from "./clean-up.js";

const NAMES =
  `Amara Ben Chidi Dara Eszter Farid Grace Hiro Inês Jonas Kavya Liam Mei Noor Oskar Priya
  Quinn Rosa Sami Tariq Uma Viktor Wen Ximena Yusuf Zoe Aylin Bruno Clara Dev Elif Femi Greta Hugo
  Iman Jun Kofi Lena Mateo Nia Omar Paula Ravi Sofia Theo Vera Yara`.split(/\s+/);
const PICKS = [
  0, 0, 1, 8, 12, 14, 15, 15, 17, 18, 20, 20, 21, 22, 22, 22, 22, 25, 25, 27, 28, 30, 30, 32, 33,
  33, 33, 33, 33, 33, 35, 35, 38, 40, 42, 44, 45, 48, 50, 50, 50, 55, 60, 66, 67, 80, 100,
];
const OWN_PICK = 24;

const take = ({ page }, name) =>
  page.screenshot({ path: join(ROOT, "docs/images", `${name}.png`) });

await withCleanUp(async (t) => {
  const server = await Server.start(t, { "web-port": 13338 });
  const host = await hostOf(server, "econ101", {
    options: { viewport: { width: 1280, height: 720 } },
  });
  const phone = await device(t, { viewport: { width: 360, height: 720 }, colorScheme: "dark" });
  const ana = await studentAt(await host.scan(), phone, "Ana");
  const students = await joinAll(server, "econ101", NAMES);
  await host.sees(`${NAMES.length + 1} students`);
  await take(host, "join");

  await host.steps("Start round 1");
  await ana.picks(OWN_PICK);
  await pickAll(students, PICKS);
  await host.page.getByRole("button", { name: "Start round 2", disabled: false }).waitFor();
  await ana.sees("Off by");
  await take(host, "wall");
  await take(ana, "phone");
});
