// The tabs that ask a plain question of the present rules.
import { element, labelled, option } from "../dom";
import type { Bench } from "./bench";
import { keyOptions, measureOptions, offer, preset } from "./options";
import { Panel, type Tab } from "./panel";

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
  // Either one chooses the campaign. Once found it is kept, so that a change of rules is seen on the same luck; but it
  // may then no longer show what it was found for.
  let isByNumber = false;
  let foundFor: string | undefined; // the draft
  const goByNumber = (): void => {
    isByNumber = true;
    measure.value = "";
  };
  measure.addEventListener("change", () => (isByNumber = measure.value === ""));
  campaign.addEventListener("change", goByNumber);
  const tab = asking(
    bench,
    "Replay",
    { "Find a campaign that shows": measure, "Or its number": campaign },
    (panel) => {
      const chosen = measure.value;
      offer(measure, [...measureOptions(bench), option("", "nothing in particular")]);
      if (isByNumber) measure.value = "";
      else if (chosen === "") measure.selectedIndex = 0;
      const wanted = isByNumber ? { campaign: Number(campaign.value) } : { measure: measure.value };
      foundFor = undefined;
      panel.ask("replay", { rules: bench.rules, ...wanted }, (message) => {
        if (message.campaign === undefined) return;
        campaign.value = String(message.campaign);
        foundFor = bench.draft.id;
      });
    },
  );
  let owner = "";
  return {
    ...tab,
    goStale: () => {
      if (owner !== bench.draft.id) isByNumber = false;
      else if (foundFor === owner) goByNumber();
      owner = bench.draft.id;
      tab.panel.wait();
    },
    inputs: () => ({ ...tab.inputs?.(), sought: String(!isByNumber) }),
    restore: (inputs) => {
      tab.restore?.({ campaign: "0", ...inputs });
      isByNumber = inputs.sought !== "true";
    },
  };
}

export function causeTab(bench: Bench): Tab {
  const measure = element("select", { name: "measure" });
  return asking(bench, "Cause", { "Rank the rules by": measure }, (panel) => {
    offer(measure, measureOptions(bench));
    panel.ask("explain", { rules: bench.rules, measure: measure.value });
  });
}
