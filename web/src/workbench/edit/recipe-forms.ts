// A recipe as forms. Each edit changes its text, which stays the one truth.
import { type Child, element, fill } from "../../dom";
import type { Place } from "../api";
import type { Manner } from "../bench";
import { withCode } from "../marked";
import { type FieldOptions, Form } from "./form";
import { Glossary } from "./glossary";
import { effectsOf, formulas, measures, more, numbers, players, row, rules, tracks } from "./recipe-parts";
import { rowsOf, tables } from "./recipe-tables";
import type { TomlText } from "./toml-text";

const SECTIONS = ["tracks", "custom", "choices", "formulas", "tables", "rules", "measures", "player"];

// While this stays the same, so do the forms' boxes.
function shapeOf(doc: TomlText): string {
  const named = (section: string): string[][] => doc.names([section]).map((name) => [section, name]);
  return JSON.stringify([
    SECTIONS.map((section) => doc.names([section]).length),
    named("rules").map((rule) => effectsOf(doc, rule).map((path) => path[2] === "let")),
    named("tables").map((table) => [rowsOf(doc, table).length, doc.list([...table, "columns"])?.length]),
    doc.isListOfTables("player"),
    doc.has(["extends"]),
  ]);
}

export class RecipeForms {
  readonly root = element("div", { class: "forms" });
  private readonly form: Form;
  private readonly isOpen = new Map<string, boolean>();
  private shape = "";
  private isEditing = false;

  constructor(
    original: (key: string) => string | undefined,
    onEdit: (what: string, text: string, manner: Manner) => void,
  ) {
    this.form = new Form(new Glossary(), original, (what, doc, manner) => {
      this.isEditing = manner === "typed";
      onEdit(what, doc.text, manner);
      this.isEditing = false;
    });
    // A choice that was refused goes back to what the text has.
    this.root.addEventListener(
      "change",
      ({ target }) => target instanceof HTMLSelectElement && this.form.sync(),
    );
  }

  show(doc: TomlText, glossary: Glossary): void {
    const { form, root } = this;
    const shape = shapeOf(doc);
    const isNew = shape !== this.shape || glossary !== form.glossary;
    Object.assign(form, { doc, glossary });
    this.shape = shape;
    if (isNew) this.lay();
    const tracksNow = doc.names(["tracks"]);
    for (const list of root.querySelectorAll<HTMLSelectElement>("select[aria-label=Track]"))
      tracksNow.forEach((name, place) =>
        Object.assign(list.options[place] ?? {}, { value: name, text: name }),
      );
    form.sync(this.isEditing && !isNew ? document.activeElement : undefined);
  }

  blame(places: Place[]): Place[] {
    return this.form.blame(places);
  }

  // The focus goes to whatever is now in its place: after "Add", that is the new part's first box.
  private lay(): void {
    const stops = (): HTMLElement[] => [...this.root.querySelectorAll<HTMLElement>("input, select, button")];
    const place = stops().findIndex((one) => one === document.activeElement);
    this.form.clear();
    fill(this.root, ...this.sections());
    const next = place < 0 ? undefined : (stops()[place] ?? stops().at(-1));
    next?.focus();
    if (next instanceof HTMLInputElement)
      requestAnimationFrame(
        () => next === document.activeElement && next.value.startsWith("new_") && next.select(),
      );
  }

  private section(title: string, isInUse: boolean, words: string, ...children: Child[]): HTMLElement {
    const fold = element(
      "details",
      { class: "group" },
      element("summary", {}, element("span", {}, title)),
      words && element("p", { class: "doc" }, ...withCode(words)),
      ...children,
    );
    fold.open = this.isOpen.get(title) ?? isInUse;
    fold.addEventListener("toggle", () => this.isOpen.set(title, fold.open));
    return fold;
  }

  private sections(): Child[] {
    const { form } = this;
    const { doc, glossary } = form;
    const key = (label: string, dotted: string, options: FieldOptions = {}): HTMLElement =>
      form.field(label, () => dotted.split("."), { isExplained: true, ...options });
    const formula = (label: string, dotted: string, example = ""): HTMLElement =>
      key(label, dotted, { isWide: true, example });
    const has = (section: string): boolean => doc.names([section]).length > 0;
    return [
      doc.has(["extends"]) &&
        element(
          "p",
          { class: "doc" },
          "This file changes other rules, and the forms show only its own lines.",
        ),
      this.section(
        "The campaign",
        true,
        "",
        row(
          key("Its name", "name", { isWords: true, isWide: true }),
          key("In a sentence", "description", { isWords: true, isWide: true }),
        ),
        row(
          !doc.isListOfTables("player") && key("Players", "players", { isExplained: false }),
          key("Rounds", "rounds", { isExplained: false }),
          key("Who meets whom", "pairing.rule", {
            isExplained: false,
            usual: doc.has(["map"]) ? "map" : "random",
          }),
        ),
        more(
          "Play-offs, early endings and challenges",
          key("Play-off", "pairing.playoff", { isWide: true, example: "none" }),
          formula("Ends early if", "until", "highest(points) >= 15"),
          formula("Takes part if", "pairing.when", "chance(0.8)"),
          formula("May attack if", "pairing.allow"),
          formula("Prefers to attack", "pairing.prefer", "enemy.points"),
        ),
      ),
      this.section(
        "Players",
        has("player"),
        "A skill of 0.4 wins about 60% of even battles against one of 0. You can paste a column of names.",
        ...players(form),
      ),
      this.section(
        "Tracks",
        true,
        "What each player has: points, troops, gold, morale. Rules change them, and formulas read them by name.",
        ...tracks(form),
      ),
      this.section(
        "Numbers to try",
        has("custom"),
        "Each gets a slider under Controls, and can be swept. Use it by name in any formula.",
        ...numbers(form, "custom", "number"),
      ),
      this.section(
        "Battles",
        true,
        "Twice the strength wins four battles in five.",
        row(
          key("Strength", "battle.strength", { isWide: true, isExplained: false, example: "equal" }),
          key("Draw rate", "battle.draw_rate", { isExplained: false, example: "0" }),
        ),
        more(
          "Edges and scores",
          formula("Edge", "battle.edge", "if(attacker, 0, 0.4)"),
          formula("Score", "battle.score", "poisson(1.3)"),
        ),
      ),
      this.section(
        "Rules",
        true,
        "They apply in this order, to every player for whom their test holds. An amount may be a number, dice such as `2d6`, or a formula such as `if(won, 3, 1)`.",
        ...rules(form),
      ),
      this.section(
        "Who wins",
        true,
        "",
        row(
          key("Most of this, then of the next", "standings.by", {
            isWide: true,
            isExplained: false,
            example: "wins",
          }),
          key("Out for good if", "standings.out", { isWide: true, isExplained: false, example: "never" }),
        ),
        more("Condition", formula("How fit a player is", "standings.condition")),
      ),
      this.section(
        "Tables",
        has("tables"),
        "Roll on one in a formula, as `loot(2d6)`. With columns, which are rolls too, it takes two: `loot(d6, round)`. You can paste its cells from a spreadsheet.",
        ...tables(form),
      ),
      this.section(
        "Your own questions",
        has("measures"),
        "Each is answered in the results.",
        ...measures(form),
      ),
      this.section(
        "Map",
        has("map"),
        "Give it hexes, a grid or a file, and let players meet by the map.",
        row(
          formula("Rings of hexes", "map.hexes"),
          formula("Columns and rows", "map.grid", "6, 6"),
          key("File", "map.file", { isWords: true, isWide: true }),
        ),
        row(formula("Land to start with", "map.start_land"), formula("Captured if", "map.capture", "won")),
      ),
      this.section("Named formulas", has("formulas"), "To use by name in other formulas.", ...formulas(form)),
      has("choices") &&
        this.section(
          "Players' choices",
          true,
          "Numbers that each player may set for themselves.",
          ...numbers(form, "choices", "choice"),
        ),
      this.section(
        "What formulas can use",
        false,
        "Your tracks and numbers; dice, as `2d6+1`; `+ - * /`; `= <> < >=`; `and`, `or`, `not`; and these.",
        element(
          "dl",
          {},
          ...glossary.words.flatMap(({ text, doc: meaning }) => [
            element("dt", {}, element("code", {}, text.replace("(", "(…)"))),
            element("dd", {}, meaning),
          ]),
        ),
      ),
    ];
  }
}
