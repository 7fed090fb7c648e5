import { button, element, fill } from "../dom";
import type { Mistake, Parameter } from "./api";
import type { Bench } from "./bench";
import { Control } from "./control";
import { withSettings } from "./work";

const MAIN = "Main rules";

function groupOf({ key, main }: Parameter): string {
  const [first = "", second] = key.split(".");
  if (main) return MAIN;
  if (first === "player") return `player ${second}`;
  if (first === "mix" && second) return `strategy ${second} of the mix`;
  return second === undefined ? "campaign" : first.replaceAll("_", " ");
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
    this.root.open = isSearching || this.name === MAIN;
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
  private readonly reset = button("Reset all", () => this.resetAll());
  private readonly list = element("div");
  private readonly dormant = element("p", { class: "doc dormant" });
  private readonly groups = new Map<string, Group>();
  private readonly controls = new Map<string, Control>();
  readonly root = element(
    "div",
    {},
    element("div", { class: "row finding" }, this.search, this.reset),
    element("p", { class: "doc" }, "Click an underlined name to see its curve."),
    this.dormant,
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
    const { settings } = this.bench.draft;
    // A script is changed in the editor, unless a link has changed it. A position comes from Forecast.
    const isUnderWay = this.bench.isUnderWay();
    const parameters = this.bench.parameters.filter(
      ({ key, role }) =>
        Object.hasOwn(settings, key) || (role === "position" ? isUnderWay : !role.startsWith("script_")),
    );
    const wanted = plainWords(this.search.value).trim();
    const shown = parameters.filter(({ key, label, doc }) =>
      plainWords(`${key} ${label} ${doc}`).includes(wanted),
    );
    const names = new Set([...shown.filter(({ main }) => main), ...shown].map(groupOf));
    const groups = [...names].map((name) => {
      const group = this.groups.get(name) ?? new Group(name, this.search.value !== "");
      this.groups.set(name, group);
      const members = shown.filter((parameter) => groupOf(parameter) === name);
      const changed = members.filter(({ key }) => Object.hasOwn(settings, key)).length;
      group.count.textContent = changed > 0 ? `${changed} changed` : "";
      arrange(
        group.list,
        members.map((parameter) => this.controlFor(parameter).root),
      );
      return group.root;
    });
    arrange(this.list, groups);
    this.reset.setAttribute("aria-disabled", String(Object.keys(settings).length === 0));
    const { dormant } = this.bench;
    fill(
      this.dormant,
      dormant.length > 0 && `Kept for when these rules have them again: ${dormant.join(", ")}.`,
    );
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
        (value, manner) => this.bench.set({ [key]: value }, manner),
        () => this.onCurve(key),
      );
      control.root.dataset.shape = shape;
      this.controls.set(key, control);
    }
    control.show(parameter, this.settingOf(key));
    return control;
  }

  private settingOf(key: string): string | undefined {
    const { settings } = this.bench.draft;
    return Object.hasOwn(settings, key) ? settings[key] : undefined;
  }

  private resetAll(): void {
    const { draft, work } = this.bench;
    this.reset.focus();
    if (Object.keys(draft.settings).length > 0) this.bench.change("the reset", withSettings(work, {}));
  }
}
