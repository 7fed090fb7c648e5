// The bench's rules, as a list on the page.
import { element } from "../dom";
import type { Bench } from "./bench";

// A long path would hide the file's name.
function shortened(label: string): string {
  return /\.(toml|lua)$/i.test(label) && label.length > 20 ? label.replace(/^.*\//, "…/") : label;
}

export function ruleOptions(bench: Bench): HTMLOptionElement[] {
  return bench.drafts().map(({ id, label }) => {
    const title = bench.offered.find(({ name }) => name === id)?.description || label;
    return element("option", { value: id, title }, shortened(label));
  });
}
