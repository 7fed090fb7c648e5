// The tabs that ask a plain question of the present rules.
import { element, fill, labelled, option } from "../dom";
import type { Measure, Parameter } from "./api";
import type { Bench } from "./bench";
import { Panel, type Tab } from "./panel";

// Keeps the choice, if it is still there.
export function offer(select: HTMLSelectElement, options: HTMLOptionElement[]): void {
  const chosen = select.value;
  if (
    options.length === select.length &&
    options.every((one, place) => one.value === select.options[place]?.value)
  )
    return;
  fill(select, ...options);
  if (options.some((one) => one.value === chosen)) select.value = chosen;
}

export function measureOptions({ measures = [] }: { measures?: Measure[] }): HTMLOptionElement[] {
  return measures.map(({ key, sentence }) => element("option", { value: key, title: sentence }, key));
}

// A list may not have been filled yet. `offer` keeps the choice, if it is a real one.
export function preset(input: HTMLSelectElement | HTMLInputElement, value = ""): void {
  if (input instanceof HTMLSelectElement) fill(input, option(value));
  input.value = value;
}

function asking(
  bench: Bench,
  name: string,
  inputs: Record<string, HTMLSelectElement | HTMLInputElement>,
  refresh: (panel: Panel) => void,
): Tab {
  const all = Object.entries(inputs);
  const row = element("div", { class: "row" }, ...all.map(([label, input]) => labelled(label, input)));
  const panel = new Panel(bench.transport, row);
  row.addEventListener("change", () => refresh(panel));
  return {
    name,
    panel,
    refresh: () => refresh(panel),
    inputs: () => Object.fromEntries(all.map(([, input]) => [input.name, input.value])),
    restore: (values) => all.forEach(([, input]) => preset(input, values[input.name])),
  };
}

// The main rules come first.
export function keyOptions(
  bench: Bench,
  isWanted = ({ varies }: Parameter): boolean => varies,
): HTMLOptionElement[] {
  return bench.parameters
    .filter(isWanted)
    .sort((one, other) => Number(other.main && other.rule) - Number(one.main && one.rule))
    .map(({ key }) => option(key));
}

export function curveTab(bench: Bench): Tab & { choose(key: string): void } {
  const key = element("select", { name: "key" });
  const measure = element("select", { name: "measure" });
  const list = (): void => offer(key, keyOptions(bench));
  const tab = asking(bench, "Curve", { Parameter: key, Measure: measure }, (panel) => {
    list();
    offer(measure, [option("", "the main ones"), ...measureOptions(bench)]);
    panel.ask("curve", { rules: bench.rules, key: key.value, measure: measure.value });
  });
  const choose = (chosen: string): void => {
    list();
    key.value = chosen;
  };
  return { ...tab, choose };
}

export function replayTab(bench: Bench): Tab {
  const measure = element("select", { name: "measure" });
  const campaign = element("input", { name: "campaign", type: "number", min: "0", step: "1", value: "0" });
  // Either one chooses the campaign. Once found it is kept, so that a change of rules is seen on the same luck.
  let isSought = true;
  measure.addEventListener("change", () => (isSought = true));
  campaign.addEventListener("change", () => (isSought = false));
  const tab = asking(
    bench,
    "Replay",
    { "Find a campaign that shows": measure, "Or its number": campaign },
    (panel) => {
      offer(measure, measureOptions(bench));
      const wanted = isSought ? { measure: measure.value } : { campaign: Number(campaign.value) };
      panel.ask("replay", { rules: bench.rules, ...wanted }, (message) => {
        if (message.campaign === undefined) return;
        campaign.value = String(message.campaign);
        isSought = false;
      });
    },
  );
  const restore: Tab["restore"] = (...shared) => {
    tab.restore?.(...shared);
    isSought = false;
  };
  return { ...tab, restore, forget: () => (isSought = true) };
}

export function causeTab(bench: Bench): Tab {
  const measure = element("select", { name: "measure" });
  return asking(bench, "Cause", { "Rank the rules by": measure }, (panel) => {
    offer(measure, measureOptions(bench));
    panel.ask("explain", { rules: bench.rules, measure: measure.value });
  });
}
