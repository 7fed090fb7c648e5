// The present rules' own files, to edit as text or, for a recipe, by forms. Rules that are on offer are shown as a copy,
// which the first edit makes the designer's own.
import { bytesOf, lettersOfText, textOf } from "../../bytes";
import { button, element, fill, option, save } from "../../dom";
import { type Files, type Place, type Variant, causeOf } from "../api";
import type { Bench, Manner } from "../bench";
import { marked } from "../marked";
import { offer } from "../options";
import {
  type Work,
  companions,
  draftOf,
  newDraft,
  withDraft,
  withFiles,
  withLabel,
  withSettings,
  without,
} from "../work";
import { Editor } from "./editor";
import { readField, withSettingsWrittenIn } from "./fields";
import { Glossary } from "./glossary";
import { RecipeForms } from "./recipe-forms";
import { TomlText } from "./toml-text";

const RECIPE = "recipe"; // the system that has forms

export class EditPane {
  private readonly ways = ["Forms", "Text"].map((way) => button(way, () => this.use(way)));
  private readonly fileList = element("select", { "aria-label": "File to edit" });
  private readonly removal = button("Remove", () => this.removeFile(), { "aria-label": "Remove this file" });
  private readonly news = element("div", { class: "news" });
  private readonly mistakes = element("div", { class: "mistakes" });
  private readonly forms = new RecipeForms(
    (key) => this.bench.parameters.find((one) => one.key === key)?.original,
    (what, text, manner) => this.edit(what, text, manner, this.movable()),
  );
  private readonly editor = new Editor(
    () => ({
      glossary: this.glossary(),
      doc: this.legible,
      keys: this.bench.parameters.map(({ key }) => key),
    }),
    (text) => this.edit(`the edit to ${this.fileList.value}`, text, "typed"),
  );
  private readonly glossaries = new Map<string, Glossary>();
  private source?: { of: string; rules?: Variant; failure?: string }; // of rules that are on offer
  private legible?: TomlText; // the rule file, when it was last TOML
  private places: Place[] = [];
  private way = "Forms";
  private owner = "";
  private marked = ""; // the view in which the mistakes are marked
  readonly root = element(
    "div",
    { class: "edit" },
    element(
      "div",
      { class: "row tools" },
      element("span", { class: "pair", role: "group", "aria-label": "Edit by" }, ...this.ways),
      this.fileList,
      button("Save", () => this.saveFile(), {
        "aria-label": "Save this file",
        title: "As it stands, mistakes and all",
      }),
      this.removal,
    ),
    this.news,
    this.forms.root,
    this.editor.root,
    this.mistakes,
  );

  constructor(private readonly bench: Bench) {
    this.fileList.addEventListener("change", () => this.show());
  }

  // A campaign of the designer's own, from a copy of that one.
  async begin(name: string): Promise<void> {
    const { rules } = await this.bench.request("source", { rules: { name } });
    if (!rules) return;
    const { work } = this.bench;
    this.way = "Forms";
    this.bench.change(
      "the new campaign",
      withDraft(
        work,
        newDraft(work, rules.name, { ...rules, files: { ...companions(work), ...rules.files } }),
      ),
    );
  }

  show(): void {
    if (this.root.hidden) return;
    const { draft } = this.bench;
    const { name = "", files = {} } = this.rules() ?? {};
    const isOther = this.owner !== draft.id;
    if (isOther) [this.owner, this.legible] = [draft.id, undefined];
    offer(
      this.fileList,
      Object.keys(files).map((one) => option(one)),
    );
    if (isOther || this.fileList.dataset.rules !== name)
      this.fileList.value = Object.keys(files).find((one) => /\.lua$/i.test(one) && !draft.isOpened) ?? name;
    this.fileList.dataset.rules = name;
    const file = this.fileList.value;
    const text = Object.hasOwn(files, file) ? textOf(files[file] ?? "") : undefined;
    const doc = file === name && !/\.lua$/i.test(name) ? TomlText.of(text) : undefined;
    this.legible = doc ?? this.legible;
    const hasForms = file === name && this.system() === RECIPE;
    const byForms = hasForms && doc !== undefined && this.way === "Forms";
    if (hasForms && !doc && text !== undefined) this.way = "Text"; // and stays so while it is mended
    this.ways.forEach((one, place) => {
      one.hidden = !hasForms;
      one.setAttribute("aria-pressed", String(byForms === (place === 0)));
    });
    this.ways[0]?.setAttribute("aria-disabled", String(!doc));
    this.removal.hidden = !this.bench.isOwn();
    this.forms.root.hidden = !byForms;
    this.editor.root.hidden = byForms || text === undefined;
    const glossary = this.glossary();
    // The forms show the values that are played, and their first edit writes those in.
    if (byForms) this.forms.show(TomlText.of(textOf(this.writtenIn()?.files?.[name] ?? "")) ?? doc, glossary);
    else if (text !== undefined) this.editor.show(file, text);
    this.showNews(file, text);
    if (isOther || this.marked !== `${file} ${byForms}`) this.mark();
    this.marked = `${file} ${byForms}`;
  }

  blame(places: Place[]): void {
    if (places.length === 0 && this.places.length === 0) return;
    this.places = places;
    this.marked = "";
    this.show();
  }

  private mark(): void {
    const files = Object.keys(this.rules()?.files ?? {});
    const located = this.places.flatMap((place) => {
      const file = files.find((name) => name.toLowerCase() === place.file.replace(/^.*\//, "").toLowerCase());
      return file === undefined || place.line === 0 ? [] : [{ ...place, file }];
    });
    const here = located.filter(({ file }) => file === this.fileList.value);
    this.editor.blame(here);
    const listed = this.forms.root.hidden ? located : this.forms.blame(located);
    fill(
      this.mistakes,
      ...listed.map(({ file, line, message }) =>
        element(
          "p",
          { class: "mistake" },
          button(`${file}, line ${line}`, () => this.goTo(file, line)),
          " ",
          ...(this.forms.root.hidden && file === this.fileList.value ? ["has a mistake."] : marked(message)),
        ),
      ),
    );
  }

  private rules(): Variant | undefined {
    const { bench } = this;
    if (bench.isOwn()) return bench.latest;
    const of = JSON.stringify([bench.draft.id, bench.copy?.files]);
    if (this.source?.of !== of && bench.draft.name !== "") {
      const source: typeof this.source = (this.source = { of });
      void bench
        .request("source", { rules: bench.latest })
        .then(
          ({ rules }) => (source.rules = rules),
          (error) => (source.failure = causeOf(error)),
        )
        .then(() => this.show());
    }
    return this.source?.rules;
  }

  private isOnDisk(): boolean {
    return /\.\w+$/.test(this.bench.draft.id);
  }

  private system(): string {
    const base = this.legible?.value(["system"]) ?? this.legible?.value(["extends"]) ?? "";
    const named = base.toLowerCase().split("/")[0] ?? "";
    return this.bench.offered.some(({ name }) => name === named) ? named : this.bench.system;
  }

  private glossary(): Glossary {
    const system = this.system();
    const known = this.glossaries.get(system) ?? new Glossary();
    if (!this.glossaries.has(system) && system !== "")
      this.bench.request("glossary", { key: system }).then(
        (message) => {
          this.glossaries.set(system, new Glossary(message));
          this.marked = "";
          this.show();
        },
        () => this.glossaries.delete(system), // the results say what is wrong
      );
    this.glossaries.set(system, known);
    return known;
  }

  private showNews(file: string, text?: string): void {
    const { bench } = this;
    const keys = Object.keys(without(bench.latest.settings, this.forms.root.hidden ? [] : this.movable()));
    const origin = this.isOnDisk() ? "on your disk, which this page cannot change" : "built in";
    const changes = element(
      "p",
      { class: "caveat" },
      `Under Controls you have changed ${keys.join(", ")}. That is played, but it is not in this file. `,
      button("Write it in", () => this.writeIn()),
    );
    fill(
      this.news,
      !bench.isOwn() &&
        element(
          "p",
          { class: "doc" },
          this.source?.failure ?? `These rules are ${origin}. Your first edit makes a copy.`,
        ),
      file !== "" &&
        text === undefined &&
        element("p", { class: "doc" }, `${file} is not UTF-8 text, so it cannot be edited here.`),
      keys.length > 0 && changes,
    );
  }

  private use(way: string): void {
    this.way = way;
    this.show();
  }

  private goTo(file: string, line: number): void {
    this.fileList.value = file;
    this.use("Text");
    this.editor.goTo(line);
  }

  // With these in place of the present rules' files.
  private workWith(files: Files): Work {
    const { work, draft } = this.bench;
    if (this.bench.isOwn()) return withFiles(work, files);
    const name = this.rules()?.name ?? "";
    const label = this.isOnDisk() ? `${name}, edited here` : name;
    const copy = newDraft(work, label, { name, files, settings: draft.settings });
    this.owner = copy.id;
    return withDraft(work, copy);
  }

  // A value that is edited takes the place of any that its control was given.
  private edit(what: string, text: string, manner: Manner, written?: string[]): void {
    const { name, files } = this.rules() ?? {};
    const file = this.fileList.value;
    const [before, after] = [this.legible, file === name ? TomlText.of(text) : undefined];
    const work = this.workWith({ ...files, [file]: lettersOfText(text) });
    const { settings } = draftOf(work, work.current);
    const isEdited = (key: string): boolean =>
      before !== undefined &&
      after !== undefined &&
      readField(before, key.split(".")) !== readField(after, key.split("."));
    const edited = withSettings(work, without(settings, written ?? Object.keys(settings).filter(isEdited)));
    const title = after?.value(["name"])?.trim();
    this.bench.change(
      what,
      title && title !== before?.value(["name"])?.trim() ? withLabel(edited, title) : edited,
      manner,
    );
  }

  private writtenIn(): Variant | undefined {
    const rules = this.rules();
    return (
      rules &&
      withSettingsWrittenIn({ ...rules, settings: this.bench.latest.settings }, this.bench.parameters)
    );
  }

  // The settings that can be written in.
  private movable(): string[] {
    const { settings } = this.bench.latest;
    return Object.keys(without(settings, Object.keys(this.writtenIn()?.settings ?? settings)));
  }

  private writeIn(): void {
    const { bench } = this;
    const [written, moved] = [this.writtenIn(), this.movable()];
    if (moved.length > 0)
      bench.change(
        "the writing in",
        withSettings(this.workWith(written?.files ?? {}), without(bench.draft.settings, moved)),
      );
    const left = Object.keys(bench.latest.settings).join(", ");
    if (left)
      this.news.append(
        element(
          "p",
          { class: "mistake" },
          `${left} cannot be written in here. The rule file that you download will have it.`,
        ),
      );
  }

  private saveFile(): void {
    const name = this.fileList.value;
    const bytes = this.rules()?.files?.[name];
    if (bytes !== undefined) save(name, bytesOf(bytes));
  }

  // A rule file's place in the list goes with it.
  private removeFile(): void {
    const { work, draft, latest, offered } = this.bench;
    const file = this.fileList.value;
    const rest = withFiles(work, without(latest.files ?? {}, [file]));
    const drafts = rest.drafts.filter(
      (one) => one.name !== file || !(one.id === draft.id || (one.isOpened && draft.isOpened)),
    );
    const current = file === draft.name ? (drafts[0]?.id ?? offered[0]?.name ?? "") : draft.id;
    this.bench.change(`the removal of ${file}`, { ...rest, drafts, current });
  }
}
