// A file's text, in CodeMirror, with each mistake marked and explained at its line. Undo is the workbench's own.
import { acceptCompletion, autocompletion, completeAnyWord } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { StreamLanguage, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { searchKeymap } from "@codemirror/search";
import {
  Annotation,
  EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  WidgetType,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { element } from "../../dom";
import type { Place } from "../api";
import { quotation } from "../marked";
import { type Knowledge, complete } from "./completion";

class Explanation extends WidgetType {
  constructor(private readonly message: string) {
    super();
  }

  override toDOM(): HTMLElement {
    return element("div", { class: "mistake" }, this.message);
  }
}

// The faulty part of a formula, if the message shows one; or else the whole line.
function marksFor(text: Text, places: Place[]): DecorationSet {
  const marks = places.flatMap(({ line: number, message }) => {
    const line = text.line(Math.max(1, Math.min(number, text.lines)));
    const quoted = quotation(message);
    const [lead = "", fault = ""] = quoted?.parts ?? [];
    const at = quoted ? line.text.lastIndexOf(quoted.parts.join("").trimEnd()) : -1;
    const from = line.from + (at < 0 ? line.text.length - line.text.trimStart().length : at + lead.length);
    const to = at < 0 ? line.to : Math.min(line.to, from + fault.length);
    const widget = new Explanation(quoted ? quoted.before + quoted.after : message);
    return [
      ...(from < to ? [Decoration.mark({ class: "fault" }).range(from, to)] : []),
      Decoration.widget({ widget, block: true, side: 1 }).range(line.to),
    ];
  });
  return Decoration.set(marks, true);
}

const setFaults = StateEffect.define<Place[]>();
const fromOutside = Annotation.define<boolean>();

const faults = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes, newDoc }) => {
    const fresh = effects.find((effect) => effect.is(setFaults));
    return fresh ? marksFor(newDoc, fresh.value) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

// So that the cursor stays where it was, or goes to what has changed.
function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const most = Math.min(old.length, text.length);
  let [from, end] = [0, 0];
  while (from < most && old[from] === text[from]) ++from;
  while (end < most - from && old[old.length - 1 - end] === text[text.length - 1 - end]) ++end;
  return { from, to: old.length - end, insert: text.slice(from, text.length - end) };
}

export class Editor {
  readonly root = element("div", { class: "editor" });
  private view?: EditorView;
  private name = "";

  constructor(
    private readonly knowledge: () => Knowledge,
    private readonly onEdit: (text: string) => void,
  ) {}

  show(name: string, text: string): void {
    this.view ??= new EditorView({ parent: this.root });
    if (name !== this.name)
      this.view.setState(EditorState.create({ doc: text, extensions: this.extensionsFor(name) }));
    this.name = name;
    const old = this.view.state.doc.toString();
    if (old === text) return;
    const changes = difference(old, text);
    const selection = { anchor: changes.from + changes.insert.length };
    this.view.dispatch({
      changes,
      selection,
      scrollIntoView: this.view.hasFocus,
      annotations: fromOutside.of(true),
    });
  }

  blame(places: Place[]): void {
    this.view?.dispatch({ effects: setFaults.of(places) });
  }

  goTo(line: number): void {
    const text = this.view?.state.doc;
    if (!text) return;
    this.view?.dispatch({
      selection: { anchor: text.line(Math.max(1, Math.min(line, text.lines))).to },
      scrollIntoView: true,
    });
    this.view?.focus();
  }

  private extensionsFor(name: string): Extension[] {
    const language = /\.lua$/i.test(name)
      ? [StreamLanguage.define(lua), autocompletion({ override: [completeAnyWord], icons: false })]
      : [
          StreamLanguage.define(toml),
          autocompletion({ override: [(context) => complete(context, this.knowledge())], icons: false }),
        ];
    return [
      /\.csv$/i.test(name) ? [] : language,
      lineNumbers(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...searchKeymap]),
      faults,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": `Text of ${name}` }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((one) => one.annotation(fromOutside)))
          this.onEdit(state.doc.toString());
      }),
    ];
  }
}
