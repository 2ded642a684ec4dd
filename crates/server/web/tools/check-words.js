// Checks that the page and every language's catalogue agree with words/en.json.

import { readFileSync } from "node:fs";
import { readLanguages } from "./catalogue.js";
import { report, visitSources } from "./sources.js";

const REFUSAL_SECTIONS = ["refusal", "gameRefusal", "hostRefusal"];
/** The page cannot bring these about, or deals with them without a word. */
const UNWORDED_CAUSES = `not_json unreadable tls_too_late second_hello nickname_and_ticket
  no_value not_identified replaced other_kind_of_game off_the_board
  bad_statistic bad_strategy other_games_strategy bad_offset only_students
  reasons_off several_of_that_name no_file pick_first already_picked
  picks_closed not_started_yet`.split(/\s+/);
/** Functions whose first argument is shown, and properties whose value is. */
const SHOWING_CALLS = /^(button|primary|quiet|heading|dialog|field|notify|messageScreen)$/;
const SHOWN_PROPERTIES = /^(title|subtitle|news|label|aria-label|placeholder|caption|alt)$/;
const SENTENCE = /^[A-Z][a-z’]+ [a-z]|\b[a-z]+ [a-z]+[.?!…]$/;
const LARGEST_COUNT = 200;

const languages = readLanguages();
const english = languages.find(({ code }) => code === "en").sentences;
const faults = [];

function placeholdersOf(sentence) {
  const text = sentence.other ?? sentence;
  return new Set(Array.from(String(text).matchAll(/\{([^}]*)\}/g), ([, name]) => name));
}

function checkLanguage({ code, name, direction, sentences }) {
  const file = `words/${code}.json`;
  if (!name || !["ltr", "rtl"].includes(direction)) {
    faults.push(`${file}: "language" needs a name, and ltr or rtl as its direction`);
  }
  for (const key of Object.keys({ ...english, ...sentences })) {
    if (!sentences[key]) faults.push(`${file}: ${key} is missing`);
    else if (!english[key]) faults.push(`${file}: ${key} is not in en.json`);
    else {
      const found = sentenceFaults(code, sentences[key], placeholdersOf(english[key]));
      faults.push(...found.map((fault) => `${file}: ${key} ${fault}`));
    }
  }
}

function sentenceFaults(code, sentence, wanted) {
  if (typeof sentence === "string") return placeholderFaults(sentence, wanted);
  const chooser = ["nth", "count"].find((name) => wanted.has(name));
  if (!chooser) return ["has forms, but no {count} or {nth} to choose one"];

  const rules = new Intl.PluralRules(code, { type: chooser === "nth" ? "ordinal" : "cardinal" });
  const needed = new Set(Array.from({ length: LARGEST_COUNT }, (_, count) => rules.select(count)));
  const lacking = [...needed.add("other")].filter((form) => !sentence[form]);
  const formFaults = Object.entries(sentence).flatMap(([form, text]) => {
    if (!rules.resolvedOptions().pluralCategories.includes(form)) {
      return [`has the form "${form}", which this language does not`];
    }
    // "One student" needs no figure.
    return placeholderFaults(text, wanted, ["zero", "one", "two"].includes(form) && chooser);
  });
  return [...lacking.map((form) => `lacks the form "${form}"`), ...formFaults];
}

function placeholderFaults(text, wanted, optional) {
  const found = placeholdersOf(text);
  const lacking = [...wanted].filter((name) => !found.has(name) && name !== optional);
  const unknown = [...found].filter((name) => !wanted.has(name));
  return [...lacking.map((it) => `lacks {${it}}`), ...unknown.map((it) => `has unknown {${it}}`)];
}

/** Gives the keys that word the server's refusals. */
function checkRefusals() {
  const wire = readFileSync(new URL("../wire.d.ts", import.meta.url), "utf8");
  return [...wire.matchAll(/"cause": "(\w+)"([^}]*)/g)].flatMap(([, cause, figures]) => {
    const key = REFUSAL_SECTIONS.map((section) => `${section}.${cause}`).find((it) => english[it]);
    if (!key && !UNWORDED_CAUSES.includes(cause)) faults.push(`No words for the refusal ${cause}`);
    for (const name of placeholdersOf(english[key] ?? "")) {
      if (!figures.includes(` ${name}:`)) faults.push(`${key}: the server sends no {${name}}`);
    }
    return key ?? [];
  });
}

/** The pieces of fixed text that an expression can come to. */
function textsOf(node) {
  if (typeof node?.value === "string") return [node.value];
  if (node?.type === "TemplateLiteral") return node.quasis.map(({ value }) => value.cooked);
  if (node?.type === "ArrayExpression") return node.elements.flatMap(textsOf);
  if (node?.type === "ConditionalExpression")
    return [node.consequent, node.alternate].flatMap(textsOf);
  if (node?.type === "LogicalExpression" || node?.operator === "+") {
    return [node.left, node.right].flatMap(textsOf);
  }
  return [];
}

function shownTexts(node) {
  if (node.callee?.name === "h") return node.arguments.slice(1).flatMap(textsOf);
  if (SHOWING_CALLS.test(node.callee?.name)) return textsOf(node.arguments[0]);
  if (node.type === "Property" && SHOWN_PROPERTIES.test(node.key.name ?? node.key.value)) {
    return textsOf(node.value);
  }
  return textsOf(node).filter((text) => SENTENCE.test(text));
}

/** The keys that a string, or a template such as `rule.whole.${statistic}`, can stand for. */
function keysOf(node) {
  if (node.type === "Literal") return english[node.value] ? [node.value] : [];
  const pieces = node.type === "TemplateLiteral" ? textsOf(node) : [];
  if (!/^\w+\./.test(pieces[0]) || REFUSAL_SECTIONS.includes(pieces[0].slice(0, -1))) return [];
  const pattern = new RegExp(`^${pieces.map((piece) => piece.replace(/\W/g, "\\$&")).join(".+")}$`);
  return Object.keys(english).filter((key) => pattern.test(key));
}

function checkValues([key, values], where) {
  const given = values ? values.properties?.map((property) => property.key?.name) : [];
  // What a variable or a spread holds cannot be seen from here.
  if (!given || given.includes(undefined)) return;
  for (const name of keysOf(key).flatMap((each) => [...placeholdersOf(english[each])])) {
    if (!given.includes(name)) faults.push(`${where}: no value for {${name}}`);
  }
}

const used = new Set(["start.cannotRun", ...checkRefusals()]);
visitSources((node, where) => {
  for (const key of keysOf(node)) used.add(key);
  if (["t", "rich"].includes(node.callee?.name)) checkValues(node.arguments, where);
  for (const text of shownTexts(node)) {
    const isWords = /\p{L}{2}/u.test(text.replace("Parlor", "")) && !english[text];
    if (isWords) faults.push(`${where}: "${text}" is not from the catalogue`);
  }
});
for (const key of Object.keys(english)) if (!used.has(key)) faults.push(`${key} is not used`);
languages.forEach(checkLanguage);
report(faults);
