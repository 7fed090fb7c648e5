// The pieces of a form that edits a rule file's text. They find their keys by position each time, so that a change of
// name leaves them, and the focus, in place.
import { type Child, button, element, fill, option } from "../../dom";
import type { Place } from "../api";
import type { Manner } from "../bench";
import { marked, withCode } from "../marked";
import { NAMED, asToml, readField, renamePart, writeField } from "./fields";
import type { Glossary } from "./glossary";
import { type Path, TomlText } from "./toml-text";

export type Where = () => Path;

export interface FieldOptions {
  example?: string; // shown while it is empty
  usual?: string; // a choice's, until the rules have loaded
  isWords?: boolean;
  isKept?: boolean; // its line stays when it is emptied, since its part would go with it
  isWide?: boolean;
  isBare?: boolean; // in a row of a table: its label is not shown
  isExplained?: boolean; // with the engine's doc
  suggestions?: string[];
}

interface Field {
  input: HTMLInputElement | HTMLSelectElement;
  read: () => string;
  key: () => string;
  mistake: HTMLElement;
  caption?: HTMLElement;
}

let count = 0; // for ids

export class Form {
  doc = new TomlText("");
  private fields: Field[] = [];

  constructor(
    public glossary: Glossary,
    private readonly original: (key: string) => string | undefined, // as the rules last loaded
    private readonly onEdit: (what: string, doc: TomlText, manner: Manner) => void,
  ) {}

  clear(): void {
    this.fields = [];
  }

  // A box that is being typed in already says the same, perhaps in other words.
  sync(typist?: Element | null): void {
    for (const { input, read, key, caption } of this.fields) {
      const value = read();
      if (input.dataset.key !== key() && caption) fill(caption, key());
      input.dataset.key = key();
      // A name is not in the text until it is finished.
      const isUnfinished =
        input === document.activeElement && input.type === "text" && input.dataset.read === value;
      input.dataset.read = value;
      const inherited = this.doc.has(["extends"]) && value === "" ? this.original(key()) : undefined;
      if (input instanceof HTMLInputElement) input.placeholder = inherited || (input.dataset.example ?? "");
      if (input === typist || isUnfinished) continue;
      if (input instanceof HTMLSelectElement && ![...input.options].some((one) => one.value === value))
        input.append(option(value));
      if (input instanceof HTMLInputElement && input.type === "checkbox") input.checked = value !== "false";
      else if (input.value !== value) input.value = value;
    }
  }

  // It gives those that no field is to blame for.
  blame(places: Place[]): Place[] {
    const blamed = new Set<Place>();
    for (const { input, key, mistake } of this.fields) {
      const own = places.filter(
        (place) => !blamed.has(place) && [key(), key().replace(/\.default$/, "")].includes(place.key),
      );
      for (const place of own) blamed.add(place);
      fill(mistake, ...marked(own.map(({ message }) => message).join("\n")));
      input.setAttribute("aria-invalid", String(own.length > 0));
      if (own.length > 0)
        for (let fold = input.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
          fold.open = true;
    }
    return places.filter((place) => !blamed.has(place));
  }

  edit(what: string, change: (doc: TomlText) => TomlText | undefined, manner: Manner = "at once"): void {
    const changed = change(this.doc);
    if (changed && changed.text !== this.doc.text) this.onEdit(what, changed, manner);
  }

  action(label: string, change: (doc: TomlText) => TomlText | undefined, name = label): HTMLElement {
    return button(label, () => this.edit(`"${name}"`, change), {
      "aria-label": name,
      class: label.length === 1 ? "sign" : "",
    });
  }

  // One key's value.
  field(label: string, where: Where, options: FieldOptions = {}): HTMLElement {
    const parameter = this.glossary.find(where());
    const usual = parameter?.kind === "choice" || parameter?.kind === "flag" ? parameter.value : "";
    const read = (): string =>
      readField(this.doc, where()) ?? (usual && (this.original(where().join(".")) ?? options.usual ?? usual));
    const write = (doc: TomlText, typed: string): TomlText =>
      writeField(doc, where(), typed === "" && !options.isKept ? undefined : asToml(typed, options.isWords));
    const input =
      parameter?.kind === "choice"
        ? element(
            "select",
            {},
            ...parameter.choices.map((choice) => option(choice, choice.replaceAll("_", " "))),
          )
        : element("input", { type: parameter?.kind === "flag" ? "checkbox" : "text" });
    return this.bound(
      label,
      input,
      { read, write, key: () => where().join(".") },
      options,
      options.isExplained ? parameter?.doc : undefined,
    );
  }

  // The last word of a key. It is changed once it is finished, since formulas that use it change with it.
  name(label: string, where: Where, options: FieldOptions = {}): HTMLElement {
    const input = element("input", { type: "text", class: "renaming" });
    const root = this.laidOut(
      label,
      { input, read: () => where().at(-1) ?? "", key: () => where().join(".") },
      { ...options, isExplained: false },
      false,
    );
    input.addEventListener("change", () => {
      const path = where();
      const isRow = path[0] === "tables" && path.length === 3;
      const name = input.value
        .trim()
        .toLowerCase()
        .replace(/\s+/g, isRow ? " " : "_");
      const refusal = name === path.at(-1) ? "" : this.refusalOf(path, name, isRow);
      if (!refusal) this.edit(`the new name ${name}`, (doc) => renamePart(doc, path, name));
      input.value = where().at(-1) ?? "";
      fill(root.querySelector(".mistake") ?? root, refusal);
    });
    return root;
  }

  // Anything else that can be read and written as one piece of text.
  bound(
    label: string,
    input: HTMLInputElement | HTMLSelectElement,
    { read, write, key }: Pick<Field, "read" | "key"> & { write: (doc: TomlText, typed: string) => TomlText },
    options: FieldOptions = {},
    doc?: string,
  ): HTMLElement {
    input.addEventListener("input", () => {
      const typed =
        input instanceof HTMLInputElement && input.type === "checkbox" ? String(input.checked) : input.value;
      this.edit(
        `the change to ${key()}`,
        (before) => write(before, typed),
        input.type === "text" ? "typed" : "at once",
      );
    });
    return this.laidOut(
      label,
      { input, read, key },
      options,
      doc !== undefined,
      doc && element("p", { class: "doc" }, ...withCode(doc)),
    );
  }

  private refusalOf(path: Path, name: string, isRow: boolean): string {
    if (isRow ? name === "" : !/^[a-z]\w*$/.test(name))
      return isRow
        ? "A row needs its rolls, such as 7, 2-6 or 10+."
        : "A name begins with a letter, and has only the letters A to Z, digits and spaces.";
    const isCalled = (path.length === 2 && NAMED.includes(path[0] ?? "")) || path[2] === "let";
    const holders = [path.slice(0, -1), ...(isCalled ? NAMED.map((section) => [section]) : [])];
    if (holders.some((holder) => this.doc.has([...holder, name])))
      return `Something else is called ${name} already.`;
    if (isCalled && /^d\d/.test(name)) return `In formulas, ${name} would be read as dice.`;
    const word = isCalled
      ? this.glossary.words.find(({ text }) => text.replace(/[(.]$/, "") === name)
      : undefined;
    return word ? `In formulas, ${name} means something already. ${word.doc}` : "";
  }

  private laidOut(
    label: string,
    parts: Pick<Field, "input" | "read" | "key">,
    options: FieldOptions,
    showsKey: boolean,
    more?: Child,
  ): HTMLElement {
    const { input } = parts;
    const id = `field-${++count}`;
    const mistake = element("p", { class: "mistake", id: `${id}-mistake` });
    const caption = showsKey ? element("code") : undefined;
    input.id = id;
    for (const [name, value] of Object.entries({
      "aria-label": label,
      "aria-describedby": mistake.id,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      "data-example": options.example,
      list: options.suggestions && `${id}-list`,
    }))
      if (value) input.setAttribute(name, value);
    this.fields.push({ ...parts, mistake, caption });
    return element(
      "div",
      { class: `field is-${input.type}${options.isWide ? " wide" : ""}` },
      !options.isBare && element("label", { for: id }, label, " ", caption),
      input,
      options.suggestions &&
        element("datalist", { id: `${id}-list` }, ...options.suggestions.map((one) => option(one))),
      more,
      mistake,
    );
  }
}
