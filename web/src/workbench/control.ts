import { type Child, button, element, fill, option } from "../dom";
import type { Parameter } from "./api";
import { marked } from "./marked";

type Input = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const PAUSE = 250; // milliseconds without typing

function inputsFor({ kind, choices, slider }: Parameter): Input[] {
  if (kind === "flag") return [element("input", { type: "checkbox" })];
  if (kind === "choice") return [element("select", {}, ...choices.map((choice) => option(choice)))];
  if (kind === "code")
    return [element("textarea", { spellcheck: "false", wrap: "off", placeholder: "The usual rule" })];
  const box = element("input", { type: "text", spellcheck: "false", autocomplete: "off", class: kind });
  box.readOnly = kind === "path";
  return slider ? [element("input", { type: "range" }), box] : [box];
}

function withCode(text: string): Child[] {
  return text.split("`").map((piece, place) => (place % 2 === 1 ? element("code", {}, piece) : piece));
}

// One parameter's name, inputs, meaning and mistake.
export class Control {
  readonly root: HTMLElement;
  private readonly inputs: Input[];
  private readonly undo: HTMLButtonElement;
  private readonly mistake: HTMLElement;
  private blamed = "";
  private readonly inactive = element("span");
  private timer = 0;
  private shown = "";

  constructor(
    private parameter: Parameter,
    label: string,
    private readonly onSet: (value: string) => void,
    onCurve: () => void,
  ) {
    const { key, doc, assumed, varies } = parameter;
    this.inputs = inputsFor(parameter);
    this.undo = button("", () => this.restore(), { class: "undo" });
    this.mistake = element("p", { class: "mistake", id: `mistake-${key}`, role: "alert" });
    const name = varies
      ? button(label, onCurve, { class: "name", title: "See its curve", "aria-label": `Curve of ${key}` })
      : element("span", { class: "name" }, label);
    this.root = element(
      "div",
      { class: `control is-${parameter.kind}`, "data-key": key, "data-role": parameter.role },
      element(
        "div",
        { class: "naming" },
        name,
        assumed && element("span", { class: "tag" }, "assumed"),
        this.undo,
      ),
      element("div", { class: "inputs" }, ...this.inputs),
      element("p", { class: "doc", id: `doc-${key}` }, ...withCode(doc), this.inactive),
      this.mistake,
    );
    for (const input of this.inputs) {
      input.setAttribute("aria-label", key);
      input.setAttribute("aria-describedby", `doc-${key} mistake-${key}`);
      input.addEventListener("input", () => this.read(input));
    }
  }

  // `typed` is the workbench's setting, if it has one. An input that is being used is left alone.
  show(parameter: Parameter, typed: string | undefined): void {
    this.parameter = parameter;
    const { key, value, original, inactive, slider } = parameter;
    const state = JSON.stringify([typed, value, original, inactive, slider]);
    if (state === this.shown) return;
    this.shown = this.root.contains(document.activeElement) ? "" : state;
    for (const input of this.inputs) {
      if (slider && input.type === "range" && input !== document.activeElement)
        Object.assign(input, { min: slider[0], max: slider[1], step: slider[2] });
      if (input !== document.activeElement) write(input, typed ?? value);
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
    clearTimeout(this.timer);
    if (input.type === "text" || input.type === "textarea") {
      this.timer = setTimeout(() => this.onSet(value), PAUSE);
    } else {
      this.onSet(value);
    }
  }

  private restore(): void {
    clearTimeout(this.timer);
    for (const input of this.inputs) write(input, this.parameter.original);
    this.inputs[0]?.focus();
    this.onSet(this.parameter.original);
  }
}

function write(input: Input, value: string): void {
  if (input instanceof HTMLInputElement && input.type === "checkbox") input.checked = value === "true";
  else input.value = value;
  if (input instanceof HTMLTextAreaElement) input.rows = Math.max(2, Math.min(24, value.split("\n").length));
}
