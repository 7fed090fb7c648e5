import { button, element } from "../dom";
import type { Tab } from "./panel";

export class Tabs {
  private readonly buttons: HTMLButtonElement[];
  private readonly fresh = new Set<Tab>();
  readonly root: HTMLElement;
  current?: Tab;

  constructor(private readonly tabs: Tab[]) {
    this.buttons = tabs.map((tab, place) => {
      tab.panel.root.id = `panel-${place}`;
      tab.panel.root.setAttribute("aria-label", tab.name);
      return button(tab.name, () => this.select(tab), { role: "tab", "aria-controls": `panel-${place}` });
    });
    const list = element("div", { role: "tablist" }, ...this.buttons);
    list.addEventListener("keydown", (event) => this.move(event));
    this.root = element("div", {}, list, ...tabs.map((tab) => tab.panel.root));
  }

  select(chosen: Tab): void {
    this.current = chosen;
    this.tabs.forEach((tab, place) => {
      tab.panel.root.hidden = tab !== chosen;
      this.buttons[place]?.setAttribute("aria-selected", String(tab === chosen));
      this.buttons[place]?.setAttribute("tabindex", tab === chosen ? "0" : "-1");
    });
    if (!this.fresh.has(chosen)) chosen.refresh();
    this.fresh.add(chosen);
  }

  // What is out of sight is stopped, and waits until it is next shown.
  refresh(...stale: Tab[]): void {
    for (const tab of stale) {
      tab.panel.stop();
      this.fresh.delete(tab);
    }
    if (this.current) this.select(this.current);
  }

  private move(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || !this.current) return;
    const next = this.buttons.at((this.tabs.indexOf(this.current) + by) % this.tabs.length);
    next?.focus();
    next?.click();
  }
}
