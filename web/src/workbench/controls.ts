import { button, element, fill } from "../dom";
import type { Mistake, Parameter } from "./api";
import type { Bench } from "./bench";
import { Control } from "./control";

const MAIN = "Main rules";
const SCRIPT = "script";

function groupOf({ key, main, role }: Parameter): string {
  const [first = "", second] = key.split(".");
  if (main) return MAIN;
  if (role === "script_code") return SCRIPT;
  if (first === "player") return `player ${second}`;
  return second === undefined ? "campaign" : first.replaceAll("_", " ");
}

function labelOf(parameter: Parameter): string {
  return parameter.main ? parameter.key : parameter.key.replace(/^(player\.\d+|[^.]+)\./, "");
}

function plainWords(text: string): string {
  return text.toLowerCase().replace(/[._]/g, " ");
}

class Group {
  readonly list = element("div");
  readonly count = element("span", { class: "count" });
  readonly root: HTMLDetailsElement;

  constructor(
    private readonly name: string,
    isSearching: boolean,
  ) {
    this.root = element(
      "details",
      { class: "group" },
      element("summary", {}, element("span", {}, name), this.count),
      this.list,
    );
    this.unfold(isSearching);
  }

  unfold(isSearching: boolean): void {
    this.root.open = isSearching || this.name === MAIN || this.name === SCRIPT;
  }
}

// Puts just these children in place, without moving any that stay: that would lose the focus.
function arrange(parent: Element, children: Element[]): void {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  children.forEach((child, place) => {
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  });
}

// Every parameter, in groups.
export class Controls {
  private readonly search = element("input", {
    type: "search",
    placeholder: "Find a rule",
    "aria-label": "Find a rule",
  });
  private readonly reset = button("Undo all", () => this.undoAll());
  private readonly list = element("div");
  private readonly groups = new Map<string, Group>();
  private readonly controls = new Map<string, Control>();
  readonly root = element(
    "div",
    {},
    element("div", { class: "row finding" }, this.search, this.reset),
    element("p", { class: "doc" }, "Click an underlined name to see its curve."),
    this.list,
  );

  constructor(
    private readonly bench: Bench,
    private readonly onCurve: (key: string) => void,
  ) {
    this.search.addEventListener("input", () => {
      this.show();
      for (const group of this.groups.values()) group.unfold(this.search.value !== "");
    });
  }

  // For other rules, whose parameters may share only their names.
  clear(): void {
    this.controls.clear();
    this.groups.clear();
    fill(this.list);
  }

  show(): void {
    const { parameters, rules } = this.bench;
    const wanted = plainWords(this.search.value).trim();
    const shown = parameters.filter(({ key, doc }) => plainWords(`${key} ${doc}`).includes(wanted));
    const names = new Set([...shown.filter(({ main }) => main), ...shown].map(groupOf));
    const groups = [...names].map((name) => {
      const group = this.groups.get(name) ?? new Group(name, this.search.value !== "");
      this.groups.set(name, group);
      const members = shown.filter((parameter) => groupOf(parameter) === name);
      const changed = members.filter(({ key }) => key in rules.settings).length;
      group.count.textContent = changed > 0 ? `${changed} changed` : "";
      arrange(
        group.list,
        members.map((parameter) => this.controlFor(parameter).root),
      );
      return group.root;
    });
    arrange(this.list, groups);
    this.reset.setAttribute("aria-disabled", String(Object.keys(rules.settings).length === 0));
  }

  blame(mistakes: Mistake[]): void {
    for (const [key, control] of this.controls) {
      const own = mistakes.filter((mistake) => mistake.key === key);
      control.blame(own.map(({ message }) => message).join("\n"));
      if (own.length > 0) control.root.closest("details")?.setAttribute("open", "");
    }
  }

  private controlFor(parameter: Parameter): Control {
    const { key, kind, choices, slider } = parameter;
    const shape = JSON.stringify([kind, choices, slider === undefined, parameter.doc]); // a script may change it
    let control = this.controls.get(key);
    if (control?.root.dataset.shape !== shape) {
      control = new Control(
        parameter,
        labelOf(parameter),
        (value) => this.bench.set({ [key]: value }),
        () => this.onCurve(key),
      );
      control.root.dataset.shape = shape;
      this.controls.set(key, control);
    }
    control.show(parameter, this.bench.rules.settings[key]);
    return control;
  }

  private undoAll(): void {
    this.reset.focus();
    this.bench.replace({});
  }
}
