// Reads words/, which has one file for each language.

import { readdirSync, readFileSync } from "node:fs";

const FOLDER = new URL("../words/", import.meta.url);
const PLURAL_FORMS = ["zero", "one", "two", "few", "many", "other"];

/** Each language's `code`, `name` and `direction`, and its `sentences` by their dotted keys. */
export function readLanguages() {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith(".json"));
  return files.sort().map((file) => {
    const { language, ...sections } = JSON.parse(readFileSync(new URL(file, FOLDER), "utf8"));
    const sentences = Object.fromEntries(entriesOf(sections, ""));
    return { code: file.replace(".json", ""), ...language, sentences };
  });
}

function entriesOf(section, prefix) {
  return Object.entries(section).flatMap(([name, value]) =>
    isSentence(value) ? [[prefix + name, value]] : entriesOf(value, `${prefix}${name}.`),
  );
}

function isSentence(value) {
  if (typeof value === "string") return true;
  const names = Object.keys(value);
  return names.length > 0 && names.every((name) => PLURAL_FORMS.includes(name));
}
