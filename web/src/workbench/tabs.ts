import { button, element } from "../dom";

interface Pane {
  name: string;
  root: HTMLElement;
}

// A row of tabs, and one of their panes.
export class TabRow {
  private readonly buttons: HTMLButtonElement[];
  readonly root: HTMLElement;
  current = "";

  constructor(
    name: string,
    private readonly panes: Pane[],
    private readonly onSelect: (name: string) => void,
  ) {
    this.buttons = panes.map((pane) => {
      pane.root.id = `pane-${pane.name}`;
      pane.root.setAttribute("aria-label", pane.name);
      return button(pane.name, () => this.select(pane.name), { role: "tab", "aria-controls": pane.root.id });
    });
    const list = element("div", { role: "tablist", "aria-label": name }, ...this.buttons);
    list.addEventListener("keydown", (event) => this.move(event));
    this.root = element("div", {}, list, ...panes.map((pane) => pane.root));
  }

  // The first, if none has that name.
  select(name: string): void {
    const chosen = this.panes.find((pane) => pane.name === name) ?? this.panes[0];
    this.current = chosen?.name ?? "";
    this.panes.forEach((pane, place) => {
      pane.root.hidden = pane !== chosen;
      this.buttons[place]?.setAttribute("aria-selected", String(pane === chosen));
      this.buttons[place]?.setAttribute("tabindex", pane === chosen ? "0" : "-1");
    });
    this.onSelect(this.current);
  }

  private move(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    const place = this.panes.findIndex(({ name }) => name === this.current);
    const next = this.buttons.at((place + by) % this.panes.length);
    next?.focus();
    next?.click();
  }
}
