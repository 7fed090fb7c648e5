import { type Child, button, element, save } from "../dom";
import type { Bench } from "./bench";
import { packLink } from "./link";
import type { Tab } from "./panel";

const LONGEST_LINK = 500_000; // Firefox takes an address of a million letters, and Chrome two
const LONGEST_FOR_CHAT = 2000;

// With just the files that they need, so that nothing else that was opened goes with them.
async function linkFor(bench: Bench, tab: Tab): Promise<string> {
  const { baseline, variants } = bench.work;
  return packLink({
    rules: await bench.pack(bench.rules),
    baseline: baseline && (await bench.pack(baseline)),
    tab: tab.name,
    inputs: tab.inputs?.() ?? {},
    variants: tab.name === "Compare" ? variants : [],
  });
}

// Puts the link in the address or, where that would be of no use to anyone else, in a copy of the page. It gives
// what to tell the user.
export async function share(
  bench: Bench,
  tab: Tab,
  copyHolding?: (link: string) => string,
): Promise<Child[]> {
  const link = await linkFor(bench, tab);
  const isTooLong = link.length > LONGEST_LINK;
  if (copyHolding && (isTooLong || !location.protocol.startsWith("http"))) {
    const name = `wargauge-${bench.rules.name.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}]+/gu, "-")}.html`;
    save(name, copyHolding(link));
    return [
      `${isTooLong ? "These rules are too long for a link. " : ""}Send ${name}, from your downloads: it is a copy of this page that opens on these rules.`,
    ];
  }
  if (isTooLong)
    throw new Error("These rules and their files are too long for a link. Send the files instead.");
  history.replaceState(null, "", `#${link}`);
  const box = element("input", {
    type: "text",
    readonly: "",
    "aria-label": "The link",
    value: location.href,
  });
  box.addEventListener("focus", () => box.select());
  const copy = button("Copy", () => {
    box.select();
    navigator.clipboard?.writeText(box.value).then(
      () => (copy.textContent = "Copied"),
      () => {},
    ); // else it is selected
  });
  return [
    element("div", { class: "row link" }, box, copy),
    "This link holds the rules and the tab as they were when you pressed Share; nothing has been sent anywhere.",
    !copyHolding &&
      " It opens on a computer that is running wargauge serve. For others, put its part from # on after the address of a wargauge.html.",
    link.length > LONGEST_FOR_CHAT && " It is long, and some chat programs would cut it short.",
  ];
}
