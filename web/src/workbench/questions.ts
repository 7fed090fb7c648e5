// The tabs that ask a plain question of the present rules.
import { element, fill, labelled, option } from "../dom";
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

export function measureOptions(bench: Bench): HTMLOptionElement[] {
  return bench.measures.map(({ key, sentence }) => element("option", { value: key, title: sentence }, key));
}

function asking(name: string, inputs: Record<string, HTMLElement>, refresh: (panel: Panel) => void): Tab {
  const row = element(
    "div",
    { class: "row" },
    ...Object.entries(inputs).map(([label, input]) => labelled(label, input)),
  );
  const panel = new Panel(row);
  row.addEventListener("change", () => refresh(panel));
  return { name, panel, refresh: () => refresh(panel) };
}

export function curveTab(bench: Bench): Tab & { choose(key: string): void } {
  const key = element("select");
  const measure = element("select");
  const list = (): void => {
    const varied = bench.parameters.filter(({ varies }) => varies);
    offer(
      key,
      [
        ...varied.filter(({ main, rule }) => main && rule),
        ...varied.filter(({ main, rule }) => !(main && rule)),
      ].map((one) => option(one.key)),
    );
  };
  const tab = asking("Curve", { Parameter: key, Measure: measure }, (panel) => {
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
  const measure = element("select");
  const campaign = element("input", { type: "number", min: "0", step: "1", value: "0" });
  // Either one chooses the campaign. Once found it is kept, so that a change of rules is seen on the same luck.
  let isSought = true;
  measure.addEventListener("change", () => (isSought = true));
  campaign.addEventListener("change", () => (isSought = false));
  const tab = asking(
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
  return { ...tab, forget: () => (isSought = true) };
}

export function causeTab(bench: Bench): Tab {
  const measure = element("select");
  return asking("Cause", { "Rank the rules by": measure }, (panel) => {
    offer(measure, measureOptions(bench));
    panel.ask("explain", { rules: bench.rules, measure: measure.value });
  });
}
