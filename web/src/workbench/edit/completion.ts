// What may come next in a rule file: a heading, a key, one of a key's choices, or a name in a formula.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { NAMED } from "./fields";
import type { Glossary } from "./glossary";
import type { Path, TomlText } from "./toml-text";

export interface Knowledge {
  glossary: Glossary;
  doc?: TomlText; // the latest that could be read
  keys: string[]; // of the rules as they last loaded, with any that they extend
}

function headingAbove({ state, pos }: CompletionContext): Path {
  for (let number = state.doc.lineAt(pos).number - 1; number > 0; --number) {
    const [, brackets, name] = /^\s*(\[\[?)\s*([\w.]+)\s*\]/.exec(state.doc.line(number).text) ?? [];
    if (name) return [...name.toLowerCase().split("."), ...(brackets === "[[" ? ["1"] : [])];
  }
  return [];
}

function ownNames({ doc, keys }: Knowledge, section: string): string[] {
  const loaded = keys.filter((key) => key.startsWith(`${section}.`)).map((key) => key.split(".")[1] ?? "");
  return [...new Set([...(doc?.names([section]) ?? []), ...loaded])];
}

function distinct(options: Completion[]): Completion[] {
  return [...new Map(options.reverse().map((one) => [one.label, one])).values()].filter(
    ({ label }) => label !== "",
  );
}

function headings({ glossary }: Knowledge): Completion[] {
  const tables = glossary.below([]).filter(({ rest, isOpen }) => isOpen || rest.length > 1);
  return distinct(tables.map(({ rest: [label = ""] }) => ({ label })));
}

function keysUnder(knowledge: Knowledge, path: Path): Completion[] {
  if (path[0] === "rules" && path.length === 3 && path[2] !== "let")
    return ownNames(knowledge, "tracks").map((label) => ({ label, apply: `${label} = `, detail: "track" }));
  const keys = knowledge.glossary.below(path).map(({ rest, isOpen }): Completion => {
    const label = rest.join(".");
    return {
      label,
      apply: `${label} = ${isOpen ? "{ " : ""}`,
      info: knowledge.glossary.find([...path, ...rest])?.doc,
    };
  });
  const own =
    path.length === 0
      ? ["name", "description", "extends"].map((label) => ({ label, apply: `${label} = ` }))
      : [];
  return distinct([
    ...own,
    ...keys.filter(({ label }) => path.length > 0 || knowledge.glossary.find(label.split("."))),
  ]);
}

function formulaWords(knowledge: Knowledge): Completion[] {
  const own = NAMED.flatMap((section) =>
    ownNames(knowledge, section).map((name) => ({
      label: section === "tables" ? `${name}(` : name,
      detail: `from [${section}]`,
      boost: 1,
    })),
  );
  return [...own, ...knowledge.glossary.words.map(({ text, doc }) => ({ label: text, info: doc }))];
}

export function complete(context: CompletionContext, knowledge: Knowledge): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const before = line.text.slice(0, context.pos - line.from);
  const offer = (options: Completion[], word = /\w*$/): CompletionResult | null => {
    const typed = word.exec(before)?.[0] ?? "";
    return typed === "" && !context.explicit ? null : { from: context.pos - typed.length, options };
  };
  if (/^\s*\[\[?\w*$/.test(before)) return offer(headings(knowledge));
  // Finished text is of no account, whatever it holds.
  const outline = before.replace(/"[^"]*"|'[^']*'/g, "_").toLowerCase();
  if (/^[^"']*#/.test(outline)) return null;
  const [, outer = "", rest = outline] = /^\s*([\w.]+)\s*=\s*\{(?:[^"']*,)?(.*)$/.exec(outline) ?? [];
  const above = [...headingAbove(context), ...outer.split(".").filter(Boolean)];
  if (/^\s*[\w.]*$/.test(rest)) return offer(keysUnder(knowledge, above), /[\w.]*$/);
  const [, key, quote] = /^\s*([\w.+-]+)\s*=[^"']*(["']?)/.exec(rest) ?? [];
  if (key === undefined) return null;
  const path = [...above, ...key.split(".")];
  const parameter = knowledge.glossary.find(path);
  if (parameter?.kind === "flag") return offer([{ label: "true" }, { label: "false" }]);
  if (parameter?.kind === "choice")
    return {
      from: context.pos - (/\w*$/.exec(before)?.[0].length ?? 0),
      options: parameter.choices.map((label) => ({ label, apply: quote ? label : `"${label}"` })),
    };
  const isFormula = parameter ? parameter.kind === "code" : NAMED.includes(path[0] ?? "");
  return quote && isFormula ? offer(formulaWords(knowledge)) : null;
}
