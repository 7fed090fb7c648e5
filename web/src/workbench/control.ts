import { button, element, fill, option } from "../dom";
import type { Parameter } from "./api";
import { type Manner, isOriginal } from "./bench";
import { marked, withCode } from "./marked";

type Input = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function inputsFor({ kind, choices, slider }: Parameter): Input[] {
  if (kind === "flag") return [element("input", { type: "checkbox" })];
  if (kind === "choice")
    return [element("select", {}, ...choices.map((choice) => option(choice, choice.replaceAll("_", " "))))];
  if (kind === "code")
    return [element("textarea", { spellcheck: "false", wrap: "off", placeholder: "The usual rule" })];
  const box = element("input", { type: "text", spellcheck: "false", autocomplete: "off", class: kind });
  box.readOnly = kind === "path";
  return slider ? [element("input", { type: "range" }), box] : [box];
}

// One parameter's name, inputs, meaning and mistake.
export class Control {
  readonly root: HTMLElement;
  private readonly inputs: Input[];
  private readonly undo: HTMLButtonElement;
  private readonly mistake: HTMLElement;
  private blamed = "";
  private readonly inactive = element("span");
  private shown = "";
  private sent?: string; // the last value that was typed or dragged here

  constructor(
    private parameter: Parameter,
    private readonly onSet: (value: string, manner: Manner) => void,
    onCurve: () => void,
  ) {
    const { key, label, detail, assumed, varies } = parameter;
    this.inputs = inputsFor(parameter);
    this.undo = button("", () => this.restore(), { class: "undo" });
    this.mistake = element("p", { class: "mistake", id: `mistake-${key}`, role: "alert" });
    const name = varies
      ? button(label, onCurve, {
          class: "name",
          title: "See its curve",
          "aria-label": `Curve of ${label} (${key})`,
        })
      : element("span", { class: "name" }, label);
    this.root = element(
      "div",
      { class: `control is-${parameter.kind}`, "data-key": key, "data-role": parameter.role },
      element("div", { class: "naming" }, name, this.undo),
      element(
        "p",
        { class: "key" },
        element("code", {}, key),
        assumed && element("span", { class: "tag" }, "assumed"),
      ),
      element("div", { class: "inputs" }, ...this.inputs),
      element("p", { class: "doc", id: `doc-${key}` }, ...withCode(detail), this.inactive),
      this.mistake,
    );
    for (const input of this.inputs) {
      input.setAttribute("aria-label", `${label} (${key})`);
      input.setAttribute("aria-describedby", `doc-${key} mistake-${key}`);
      input.addEventListener("input", () => this.read(input));
    }
  }

  // `typed` is the workbench's setting, if it has one. An input is left alone while it is the source of that.
  show(parameter: Parameter, typed: string | undefined): void {
    this.parameter = parameter;
    const { key, original, inactive, slider } = parameter;
    const state = JSON.stringify([typed, original, inactive, slider]);
    if (state === this.shown) return;
    const isEcho =
      this.sent !== undefined &&
      (typed === this.sent || (typed === undefined && isOriginal(parameter, this.sent)));
    this.shown = isEcho ? "" : state;
    for (const input of this.inputs) {
      if (isEcho && input === document.activeElement) continue;
      if (slider && input.type === "range")
        Object.assign(input, { min: slider[0], max: slider[1], step: slider[2] });
      write(input, typed ?? original);
    }
    this.root.classList.toggle("changed", typed !== undefined);
    this.root.classList.toggle("inactive", inactive !== "");
    fill(this.inactive, inactive && ` ${inactive}.`);
    this.undo.hidden = typed === undefined;
    this.undo.textContent = original === "" || original.length > 12 ? "↺ changed" : `↺ was ${original}`;
    this.undo.setAttribute("aria-label", `Undo the change to ${key}`);
  }

  blame(message: string): void {
    // The box has no line numbers, so the line is quoted.
    const line = this.inputs[0]?.value.split("\n")[Number(/^line (\d+)/.exec(message)?.[1]) - 1];
    const text = line ? `${message}\n→ ${line.trim()}` : message;
    if (this.blamed === text) return;
    this.blamed = text;
    fill(this.mistake, ...marked(text));
    for (const input of this.inputs) input.setAttribute("aria-invalid", String(message !== ""));
  }

  private read(input: Input): void {
    const value =
      input instanceof HTMLInputElement && input.type === "checkbox" ? String(input.checked) : input.value;
    for (const other of this.inputs) if (other !== input) write(other, value);
    this.sent = value;
    const isTyped = input.type === "text" || input.type === "textarea";
    this.onSet(value, isTyped ? "typed" : input.type === "range" ? "dragged" : "at once");
  }

  private restore(): void {
    this.sent = undefined;
    this.inputs[0]?.focus();
    this.onSet(this.parameter.original, "at once");
  }
}

function write(input: Input, value: string): void {
  if (input instanceof HTMLInputElement && input.type === "checkbox") input.checked = value === "true";
  else input.value = value;
  if (input instanceof HTMLTextAreaElement) input.rows = Math.max(2, Math.min(24, value.split("\n").length));
}
