// The forms for the parts of a recipe that a designer adds: tracks, numbers, rules, measures and players.
import { type Child, element, option } from "../../dom";
import { NAMED, asToml, readField } from "./fields";
import type { Form, Where } from "./form";
import type { Path, TomlText } from "./toml-text";

const VERBS = { add: "Add to", set: "Set", let: "Roll and call it" };
const TESTS = ["won", "lost", "drew", "attacker", "bye", "won and attacker", "rank = 1", "d6 >= 5"];
const MOST_PLAYERS = 64;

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
  begin: (doc: TomlText, path: Path) => TomlText; // a new one
  lay: (at: (...items: string[]) => Where, place: number, remove: HTMLElement) => Child[];
}

// Every one that the recipe has, and a button for another.
export function parts(form: Form, { section, thing, begin, lay }: Kind): HTMLElement[] {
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
    form.action(`Add a ${thing}`, (doc) => begin(doc, [section, unused(doc, holders, `new_${thing}`)])),
  ];
}

export function tracks(form: Form): HTMLElement[] {
  return parts(form, {
    section: "tracks",
    thing: "track",
    begin: (doc, path) => doc.set(path, "0"),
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
    begin: (doc, path) => doc.set(path, "1"),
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
    begin: (doc, path) => doc.set(path, "0"),
    lay: (at, _, remove) => [
      row(form.name("Name", at()), form.field("Formula", at(), { isKept: true, isWide: true }), remove),
    ],
  });
}

// One that the rule does not change yet.
function freeTrack(doc: TomlText, rule: Path): string | undefined {
  return doc
    .names(["tracks"])
    .find((name) => !doc.has([...rule, "add", name]) && !doc.has([...rule, "set", name]));
}

function freeRoll(doc: TomlText, rule: Path): string {
  return unused(doc, [[...rule, "let"]], "fate");
}

function effect(form: Form, rule: Where, place: number): HTMLElement {
  const where: Where = () => effectsOf(form.doc, rule())[place] ?? [];
  // It keeps its formula, unless the rule has one for that already.
  const moved = (doc: TomlText, verb = "", track = ""): TomlText => {
    const from = where();
    const name = verb === "let" ? freeRoll(doc, rule()) : from[2] === "let" ? freeTrack(doc, rule()) : track;
    const to = [...rule(), verb, name ?? ""];
    if (name === undefined || doc.has(to)) return doc;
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
  const track = freeTrack(doc, rule);
  const path = track ? ["add", track] : ["let", freeRoll(doc, rule)];
  return doc.set([...rule, ...path], track ? "1" : '"d6"');
}

export function rules(form: Form): HTMLElement[] {
  return parts(form, {
    section: "rules",
    thing: "rule",
    begin: (doc, path) => withEffect(doc.set([...path, "when"], '"won"'), path),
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

export function measures(form: Form): HTMLElement[] {
  return parts(form, {
    section: "measures",
    thing: "question",
    begin: (doc, path) => doc.set([...path, "value"], '"won"'),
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

// As a spreadsheet copies them.
export function cellsIn(pasted: string): string[][] {
  const lines = pasted.split(/\r?\n/).filter((line) => line.trim() !== "");
  return lines.map((line) => line.split("\t").map((cell) => cell.trim()));
}

// Each row is a name, and perhaps a skill.
function withPlayers(doc: TomlText, first: number, rows: string[][]): TomlText {
  return rows.slice(0, MOST_PLAYERS).reduce((before, [name = "", skill], place) => {
    const seat = ["player", String(first + place + 1)];
    const seated = before.has(seat) ? before : before.remove(["players"]).withHeading(["player"], true);
    const named = seated.set([...seat, "name"], asToml(name, true));
    return skill ? named.set([...seat, "skill"], asToml(skill)) : named;
  }, doc);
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
      form.action("✕", (before) => before.remove(["player", seat]), `Remove player ${seat}`),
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
  for (const [place, line] of isRoster ? lines.entries() : [])
    line.addEventListener("paste", (event) => {
      const rows = cellsIn(event.clipboardData?.getData("text/plain") ?? "");
      if (rows.length < 2) return;
      event.preventDefault();
      form.edit("the pasting", (before) => withPlayers(before, place, rows));
    });
  return [
    ...lines,
    ...(isRoster
      ? [form.action("Add a player", (before) => before.remove(["players"]).withHeading(["player"], true))]
      : []),
  ];
}
