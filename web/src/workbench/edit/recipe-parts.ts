// The forms for the parts of a recipe that a designer adds: tracks, numbers, rules, tables, measures and players.
import { type Child, element, option } from "../../dom";
import { NAMED, asToml, listAsToml, readField } from "./fields";
import type { Form, Where } from "./form";
import type { Path, TomlText } from "./toml-text";

const VERBS = { add: "Add to", set: "Set", let: "Roll and call it" };
const TESTS = ["won", "lost", "drew", "attacker", "bye", "won and attacker", "rank = 1", "d6 >= 5"];
const MOST_PLAYERS = 64;

export function rowsOf(doc: TomlText, table: Path): string[] {
  return doc.names(table).filter((name) => name !== "columns" && name !== "doc");
}

export function effectsOf(doc: TomlText, rule: Path): Path[] {
  return doc
    .paths()
    .filter(
      (path) =>
        path.length === 4 &&
        path[0] === rule[0] &&
        path[1] === rule[1] &&
        Object.hasOwn(VERBS, path[2] ?? ""),
    );
}

export function row(...children: Child[]): HTMLElement {
  return element("div", { class: "fields" }, ...children);
}

export function more(summary: string, ...children: Child[]): HTMLElement {
  return element("details", { class: "more" }, element("summary", {}, summary), row(...children));
}

function unused(doc: TomlText, holders: Path[], stem: string, number = 1): string {
  const name = number === 1 ? stem : `${stem}_${number}`;
  return holders.some((holder) => doc.has([...holder, name])) ? unused(doc, holders, stem, number + 1) : name;
}

interface Kind {
  section: string;
  thing: string; // "track"
  first: [Path, string]; // a new one's first key, below its name, and that key's value in TOML
  lay(at: (...items: string[]) => Where, place: number, remove: HTMLElement): Child[];
}

// Every one that the recipe has, and a button for another.
function parts(form: Form, { section, thing, first, lay }: Kind): HTMLElement[] {
  const cards = form.doc.names([section]).map((_, place) => {
    const at =
      (...items: string[]): Where =>
      () => [section, form.doc.names([section])[place] ?? "", ...items];
    const remove = form.action("✕", (doc) => doc.remove(at()()), `Remove ${thing} ${place + 1}`);
    return element(
      "div",
      { class: "part", role: "group", "aria-label": `${thing} ${place + 1}` },
      ...lay(at, place, remove),
    );
  });
  const holders = (NAMED.includes(section) ? NAMED : [section]).map((one) => [one]);
  return [
    ...cards,
    form.action(`Add a ${thing}`, (doc) =>
      doc.set([section, unused(doc, holders, `new_${thing}`), ...first[0]], first[1]),
    ),
  ];
}

export function tracks(form: Form): HTMLElement[] {
  return parts(form, {
    section: "tracks",
    thing: "track",
    first: [[], "0"],
    lay: (at, _, remove) => [
      row(
        form.name("Name", at()),
        form.field("Starts at", at("start"), { isKept: true }),
        form.field("Least", at("min"), { example: "no limit" }),
        form.field("Most", at("max"), { example: "no limit" }),
        remove,
      ),
    ],
  });
}

export function numbers(form: Form, section: string, thing: string): HTMLElement[] {
  return parts(form, {
    section,
    thing,
    first: [[], "1"],
    lay: (at, _, remove) => [
      row(
        form.name("Name", at()),
        form.field("Value", at("default"), { isKept: true }),
        form.field("Least", at("min")),
        form.field("Most", at("max")),
        remove,
      ),
      row(form.field("What it is", at("doc"), { isWords: true, isWide: true })),
    ],
  });
}

export function formulas(form: Form): HTMLElement[] {
  return parts(form, {
    section: "formulas",
    thing: "formula",
    first: [[], "0"],
    lay: (at, _, remove) => [
      row(form.name("Name", at()), form.field("Formula", at(), { isKept: true, isWide: true }), remove),
    ],
  });
}

function effect(form: Form, rule: Where, place: number): HTMLElement {
  const where: Where = () => effectsOf(form.doc, rule())[place] ?? [];
  // It keeps its formula, unless the rule has one for that already.
  const moved = (doc: TomlText, verb = "", track = ""): TomlText => {
    const [from, to] = [where(), [...rule(), verb, track]];
    if (doc.has(to)) return doc;
    return verb === from[2]
      ? doc.rename(from, track)
      : doc.remove(from).set(to, asToml(doc.value(from) ?? ""));
  };
  const chooser = (label: string, word: number, options: HTMLOptionElement[]): HTMLElement =>
    form.bound(
      label,
      element("select", {}, ...options),
      {
        read: () => where()[word] ?? "",
        write: (doc, chosen) =>
          word === 2 ? moved(doc, chosen, where()[3]) : moved(doc, where()[2], chosen),
        key: () => where().slice(0, word).join("."),
      },
      { isBare: true },
    );
  return row(
    chooser(
      "What it does",
      2,
      Object.entries(VERBS).map(([verb, words]) => option(verb, words)),
    ),
    where()[2] === "let"
      ? form.name("Name of the roll", where, { isBare: true })
      : chooser(
          "Track",
          3,
          form.doc.names(["tracks"]).map((name) => option(name)),
        ),
    form.field("Amount", where, { isKept: true, isBare: true, isWide: true, example: "3, 2d6 or a formula" }),
    form.action("✕", (doc) => doc.remove(where()), `Remove change ${place + 1}`),
  );
}

function withEffect(doc: TomlText, rule: Path): TomlText {
  const track = doc
    .names(["tracks"])
    .find((name) => !doc.has([...rule, "add", name]) && !doc.has([...rule, "set", name]));
  const path = track ? ["add", track] : ["let", unused(doc, [[...rule, "let"]], "fate")];
  return doc.set([...rule, ...path], track ? "1" : '"d6"');
}

export function rules(form: Form): HTMLElement[] {
  return parts(form, {
    section: "rules",
    thing: "rule",
    first: [["when"], '"won"'],
    lay: (at, place, remove) => {
      const earlier = (doc: TomlText): TomlText | undefined =>
        doc.swap(at()(), ["rules", doc.names(["rules"])[place - 1] ?? ""]);
      return [
        row(
          form.name("Name", at()),
          form.field("Comes at", at("at")),
          form.field("Only if", at("when"), { example: "always", suggestions: TESTS, isWide: true }),
          place > 0 && earlier(form.doc) && form.action("↑", earlier, `Put rule ${place + 1} earlier`),
          remove,
        ),
        ...effectsOf(form.doc, at()()).map((_, number) => effect(form, at(), number)),
        row(
          form.action("Add a change", (doc) => withEffect(doc, at()())),
          form.field("In play", at("enabled")),
        ),
        more(
          "More",
          form.field("What it is", at("doc"), { isWords: true, isWide: true }),
          form.field("Times over", at("repeat"), { example: "once" }),
        ),
      ];
    },
  });
}

// One item of a list.
function cell(form: Form, label: string, where: Where, column: number, isWords = false): HTMLElement {
  const items = (): string[] => form.doc.list(where()) ?? [];
  return form.bound(
    label,
    element("input", { type: "text" }),
    {
      read: () => items()[column] ?? "",
      write: (doc, typed) =>
        doc.set(where(), listAsToml(Object.assign(items(), { [column]: typed }), isWords)),
      key: () => [...where(), ...(isWords ? [] : [column + 1])].join("."),
    },
    { isBare: true },
  );
}

function withColumns(
  doc: TomlText,
  table: Path,
  change: (items: string[], isHeading: boolean) => string[],
): TomlText {
  return ["columns", ...rowsOf(doc, table)].reduce((changed, name) => {
    const isHeading = name === "columns";
    const path = [...table, name];
    const items = change(doc.list(path) ?? [doc.value(path) ?? "1"], isHeading);
    if (items.length > 1) return changed.set(path, listAsToml(items, isHeading));
    return isHeading ? changed.remove(path) : changed.set(path, asToml(items[0] ?? ""));
  }, doc);
}

function nextRoll(names: string[]): string {
  return String(Math.max(0, ...names.flatMap((name) => name.match(/\d+/g) ?? []).map(Number)) + 1);
}

// Cells from a spreadsheet: a row's rolls, then what it gives. With more columns, the first row has their headings.
export function withPasted(doc: TomlText, table: Path, pasted: string): TomlText | undefined {
  const rows = pasted
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "")
    .map((line) => line.split("\t").map((one) => one.trim()));
  if (rows.length < 2 || rows.some((cells) => cells.length < 2)) return undefined;
  const hasColumns = rows.some((cells) => cells.length > 2);
  const heading = hasColumns || !/\d/.test(rows[0]?.[0] ?? "") ? rows.shift() : undefined;
  let filled = ["columns", ...rowsOf(doc, table)].reduce((rest, name) => rest.remove([...table, name]), doc);
  if (hasColumns) filled = filled.set([...table, "columns"], listAsToml(heading?.slice(1) ?? [], true));
  for (const [rolls = "", ...cells] of rows)
    filled = filled.set(
      [...table, rolls.toLowerCase()],
      hasColumns ? listAsToml(cells) : asToml(cells[0] ?? ""),
    );
  return filled;
}

export function tables(form: Form): HTMLElement[] {
  return parts(form, {
    section: "tables",
    thing: "table",
    first: [["1-6"], "0"],
    lay: (at, _, remove) => {
      const columns = form.doc.list(at("columns")()) ?? [];
      const lines = rowsOf(form.doc, at()()).map((_, place) => {
        const where: Where = () => at(rowsOf(form.doc, at()())[place] ?? "")();
        return row(
          form.name(`Rolls of row ${place + 1}`, where, { isBare: true }),
          ...(columns.length > 0
            ? columns.map((_, column) => cell(form, `Row ${place + 1}, column ${column + 1}`, where, column))
            : [form.field(`Row ${place + 1} gives`, where, { isKept: true, isBare: true })]),
          form.action("✕", (doc) => doc.remove(where()), `Remove row ${place + 1}`),
        );
      });
      const headings =
        columns.length > 0
          ? columns.map((_, column) =>
              cell(form, `Heading of column ${column + 1}`, at("columns"), column, true),
            )
          : [element("span", { class: "field" }, "Gives")];
      const grid = element(
        "div",
        { class: "grid" },
        row(
          element("span", { class: "field" }, "On a roll of"),
          ...headings,
          element("span", { class: "sign" }),
        ),
        ...lines,
      );
      grid.addEventListener("paste", (event) => {
        const filled = withPasted(form.doc, at()(), event.clipboardData?.getData("text/plain") ?? "");
        if (filled) event.preventDefault();
        form.edit("the pasting", () => filled);
      });
      const zeros = columns.length > 0 ? listAsToml(columns.map(() => "0")) : "0";
      return [
        row(form.name("Name", at()), remove),
        grid,
        row(
          form.action("Add a row", (doc) => doc.set(at(nextRoll(rowsOf(doc, at()())))(), zeros)),
          form.action("Add a column", (doc) =>
            withColumns(doc, at()(), (items, isHeading) => [...items, isHeading ? nextRoll(items) : "0"]),
          ),
          columns.length > 1 &&
            form.action("Remove the last column", (doc) =>
              withColumns(doc, at()(), (items) => items.slice(0, -1)),
            ),
        ),
      ];
    },
  });
}

export function measures(form: Form): HTMLElement[] {
  return parts(form, {
    section: "measures",
    thing: "question",
    first: [["value"], '"won"'],
    lay: (at, _, remove) => [
      row(
        form.name("Name", at()),
        form.field("What it tells", at("doc"), { isWords: true, isWide: true }),
        remove,
      ),
      row(
        form.field("Asked at", at("at")),
        form.field("Only if", at("when"), { example: "always", suggestions: TESTS }),
        form.field("Average of, or how often", at("value"), { isKept: true, isWide: true }),
      ),
    ],
  });
}

// Their number is then that of the rows.
export function players(form: Form): HTMLElement[] {
  const { doc } = form;
  const seats = doc.names(["player"]);
  const isRoster = doc.isListOfTables("player");
  const lines = seats.map((seat) =>
    row(
      form.field(`Player ${seat}`, () => ["player", seat, "name"], {
        isWords: true,
        isWide: true,
        isBare: true,
        example: `Player ${seat}`,
      }),
      form.field(`Skill of player ${seat}`, () => ["player", seat, "skill"], {
        isBare: true,
        example: "skill: 0",
      }),
      isRoster && form.action("✕", (before) => before.remove(["player", seat]), `Remove player ${seat}`),
    ),
  );
  const seated = (before: TomlText): TomlText => {
    const wanted = Math.min(Math.ceil(Number(readField(before, ["players"]))) || 6, MOST_PLAYERS);
    return Array.from({ length: wanted }).reduce<TomlText>(
      (all) => all.withHeading(["player"], true),
      before.remove(["players"]),
    );
  };
  if (seats.length === 0) return [form.action("Name the players", seated)];
  return [
    ...lines,
    ...(isRoster
      ? [form.action("Add a player", (before) => before.remove(["players"]).withHeading(["player"], true))]
      : []),
  ];
}
