// Checks that the page calls nothing that iOS 14 or Chrome 80 lacks.
//
// Calls are known here only by name. The build lowers newer syntax, tsconfig.json has no newer
// part of the language, and tests/reach.test.js plays a lesson with all that they lack taken away.

import { features } from "./old-browsers.js";
import { report, visitSources } from "./sources.js";

/** The page looks for these before it uses them, and does without. */
const GUARDED = ["ListFormat", "requestFullscreen", "exitFullscreen"];

const supported = new Set(features.filter((it) => it.isSupported).map(({ name }) => name));
const lacking = new Set(features.map(({ name }) => name).filter((name) => !supported.has(name)));
const ownNames = new Set(GUARDED);
const calls = [];

visitSources((node, where) => {
  const defined = node.type === "Property" ? node.key : (node.id ?? node.local);
  if (defined?.name) ownNames.add(defined.name);
  for (const parameter of node.params ?? []) ownNames.add(parameter.name);
  if (node.callee && !node.optional) {
    calls.push({ name: (node.callee.property ?? node.callee).name, where });
  }
});

const tooNew = calls.filter(({ name }) => lacking.has(name) && !ownNames.has(name));
report(tooNew.map(({ name, where }) => `${where}: iOS 14 or Chrome 80 has no ${name}`));
