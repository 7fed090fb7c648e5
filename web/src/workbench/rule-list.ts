// The bench's choices of rules, as a list on the page.
import { element } from "../dom";
import type { Variant } from "./api";
import type { Bench } from "./bench";

export function ruleOptions(bench: Bench): HTMLOptionElement[] {
  return bench.choices().map(({ id, label, title }) => element("option", { value: id, title }, label));
}

export function onChoosing(bench: Bench, list: HTMLSelectElement, take: (rules: Variant) => void): void {
  list.addEventListener("change", () => {
    const chosen = bench.choices().find(({ id }) => id === list.value);
    if (chosen) take(chosen.rules);
  });
}
