// The tabs of answers: which must be asked again, and what was chosen on each for each set of rules.
import type { Kept } from "./keeper";
import type { Tab } from "./panel";
import { TabRow } from "./tabs";

export class Answers {
  readonly row: TabRow;
  private readonly fresh = new Set<Tab>();
  private readonly held = new Set<Tab>();
  private chosen: Kept["inputs"] = {};
  private owner?: string; // the draft whose inputs the tabs have

  constructor(private readonly tabs: Tab[]) {
    const panes = tabs.map(({ name, panel }) => ({ name, root: panel.root }));
    this.row = new TabRow("Answers", panes, () => this.freshen());
  }

  get current(): Tab | undefined {
    return this.tabs.find(({ name }) => name === this.row.current);
  }

  // Their work stops, and they wait for `refresh`.
  hold(...stale: Tab[]): void {
    for (const tab of stale) {
      if (tab.goStale) tab.goStale();
      else tab.panel.wait();
      this.held.add(tab);
    }
  }

  // What is out of sight waits until it is next shown.
  refresh(...stale: Tab[]): void {
    for (const tab of stale) {
      this.held.delete(tab);
      this.fresh.delete(tab);
    }
    this.freshen();
  }

  inputs(): Kept["inputs"] {
    if (this.owner === undefined) return this.chosen;
    const present = Object.fromEntries(this.tabs.map((tab) => [tab.name, tab.inputs?.() ?? {}]));
    return { ...this.chosen, [this.owner]: present };
  }

  // For other rules, which have yet to `take` the tabs.
  setAside(chosen = this.inputs()): void {
    this.chosen = chosen;
    this.owner = undefined;
  }

  // Rules that have had no choices made begin with those that are there.
  take(owner: string): void {
    if (this.owner === owner) return;
    this.owner = owner;
    for (const tab of this.tabs) {
      const inputs = this.chosen[owner]?.[tab.name];
      if (inputs) tab.restore?.(inputs);
    }
  }

  private freshen(): void {
    const tab = this.current;
    if (!tab || this.fresh.has(tab) || this.held.has(tab)) return;
    this.fresh.add(tab);
    tab.refresh();
  }
}
