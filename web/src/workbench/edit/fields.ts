// A rule file's values by the engine's keys, however the file spells them.
import { lettersOfText, textOf } from "../../bytes";
import type { Parameter, Variant } from "../api";
import { type Path, TomlText } from "./toml-text";

// `gold = 100` is short for `gold = { start = 100 }`.
const SHORT_FOR = new Map([
  ["tracks", "start"],
  ["custom", "default"],
  ["choices", "default"],
]);

// Parts that formulas call by name.
export const NAMED = ["tracks", "custom", "choices", "formulas", "tables"];

const NOT_FORMULAS =
  /^(system|extends|name|description|vocabulary\..*|player\..*|file\..*|.*\.(doc|at|rule|model|file))$/;

// Words stay words, even if they are digits.
export function asToml(typed: string, isWords = false): string {
  const isPlain = /^(true|false|-?(0|[1-9]\d{0,14})(\.\d+)?)$/.test(typed.trim());
  return isPlain && !isWords ? typed.trim() : JSON.stringify(typed);
}

export function listAsToml(items: string[], isWords = false): string {
  return `[${items.map((item) => asToml(item, isWords)).join(", ")}]`;
}

// The short form, if the file has that. With `path` in either form, it is given in full otherwise.
function placeOf(doc: TomlText, path: Path): Path {
  const [section = "", name = "", item] = path;
  const usual = SHORT_FOR.get(section);
  if (usual === undefined || (item ?? usual) !== usual) return path;
  return doc.names([section, name]).length > 0 ? [section, name, usual] : [section, name];
}

export function readField(doc: TomlText, path: Path): string | undefined {
  return doc.value(placeOf(doc, path));
}

// `value` is TOML; without one, its line goes.
export function writeField(doc: TomlText, path: Path, value?: string): TomlText {
  const place = placeOf(doc, path);
  if (value === undefined) return doc.remove(place);
  const [section = "", name = ""] = place;
  const short = place.length > 2 && SHORT_FOR.has(section) ? doc.value([section, name]) : undefined;
  const full =
    short === undefined ? doc : doc.set([section, name], `{ ${SHORT_FOR.get(section)} = ${asToml(short)} }`);
  return full.set(place, value);
}

// Whether a key begins with those words, of which "*" is any.
function matches(path: Path, words: Path): boolean {
  return words.every((word, place) => word === path[place] || (word === "*" && place < path.length));
}

// Wherever it is used, too: in formulas, in the keys of other parts, and under [vary].
export function renamePart(doc: TomlText, path: Path, name: string): TomlText {
  const [section = "", old = ""] = [path[0], path.at(-1)];
  const isPart = path.length === 2;
  const uses = [
    path,
    ...(isPart && section === "tracks" ? ["add", "set"].map((verb) => ["rules", "*", verb, old]) : []),
    ...(isPart && section === "tracks" ? [["player", "*", "start", old]] : []),
    ...(isPart && section === "choices" ? [["player", "*", old]] : []),
  ];
  let renamed = doc;
  for (const words of uses.flatMap((use) => [use, ["vary", ...use]]))
    for (const key of doc.paths())
      if (matches(key, words)) renamed = renamed.rename(key.slice(0, words.length), name);
  for (const quoted of doc.names(["vary"]).filter((key) => key.includes("."))) {
    const key = quoted.split(".");
    const use = uses.find((words) => matches(key, words));
    if (use)
      renamed = renamed.rename(["vary", quoted], Object.assign(key, { [use.length - 1]: name }).join("."));
  }
  renamed = renamed.rename(path, name); // it may have no keys yet
  const scope = path[2] === "let" ? path.slice(0, 2) : isPart && NAMED.includes(section) ? [] : undefined;
  return renamed.withTexts((text, key) =>
    scope && matches(key, scope) && !NOT_FORMULAS.test(key.join("."))
      ? text.replace(/\w+/g, (word) => (word.toLowerCase() === old ? name : word))
      : text,
  );
}

// Nothing, if only the engine can tell where it goes.
function withSetting(doc: TomlText, { key, kind, role }: Parameter, typed: string): TomlText | undefined {
  const path = key.split(".");
  const list = doc.list(path.slice(0, -1));
  const item = Number(path.at(-1)) - 1;
  if (list?.[item] !== undefined)
    return doc.set(path.slice(0, -1), listAsToml(list.map((one, place) => (place === item ? typed : one))));
  const hasRoster = doc.isListOfTables("player") || doc.list(["player"]) !== undefined;
  const isOffRoster = key === "players" ? hasRoster : path[0] === "player" && !doc.has(path.slice(0, 2));
  if (
    role === "script_code" ||
    isOffRoster ||
    doc.has(["vary", ...path]) ||
    (Number.isInteger(item) && !doc.has(path))
  )
    return undefined;
  return writeField(doc, path, asToml(typed, kind === "text"));
}

// The same rules, with as many of their settings as can be moved into their own text.
export function withSettingsWrittenIn(rules: Variant, parameters: Parameter[]): Variant {
  const bytes = rules.files?.[rules.name];
  let doc = bytes === undefined || /\.lua$/i.test(rules.name) ? undefined : TomlText.of(textOf(bytes));
  if (!doc || Object.keys(rules.settings).length === 0) return rules;
  const left: [string, string][] = [];
  for (const [key, typed] of Object.entries(rules.settings)) {
    const parameter = parameters.find((one) => one.key === key);
    const written: TomlText | undefined = parameter && withSetting(doc, parameter, typed);
    if (written) doc = written;
    else left.push([key, typed]);
  }
  return {
    ...rules,
    files: { ...rules.files, [rules.name]: lettersOfText(doc.text) },
    settings: Object.fromEntries(left),
  };
}
