import { button, element, fill, option, scrolling } from "./dom";

// A diary's parts begin at the margin, after an empty line.
function partsOf(story: string): string[] {
  return story.trim().split(/\n\n+(?=\S)/);
}

function nameOf(part: string): string {
  const line = part.split("\n", 1)[0] ?? "";
  return line.length > 36 ? `${line.slice(0, 35)}…` : line;
}

// One part at a time. It opens where the `earlier` one stood, or else at the first round.
export function stepper(story: string, earlier?: HTMLSelectElement | null): HTMLElement {
  const parts = partsOf(story);
  const text = element("pre", { "aria-live": "polite" });
  const choice = element(
    "select",
    { "aria-label": "Part of the campaign" },
    ...parts.map((part, place) => option(String(place), nameOf(part))),
    option("all", "The whole campaign"),
  );
  const step = (by: number): void => {
    choice.selectedIndex = Math.max(0, Math.min(parts.length - 1, choice.selectedIndex + by));
    show();
  };
  const back = button("← Back", () => step(-1));
  const next = button("Next →", () => step(1));
  const show = (): void => {
    fill(text, parts[choice.selectedIndex] ?? story);
    back.setAttribute("aria-disabled", String(choice.selectedIndex === 0));
    next.setAttribute("aria-disabled", String(choice.selectedIndex >= parts.length - 1));
  };
  choice.addEventListener("change", show);
  choice.selectedIndex = Math.max(
    0,
    parts.findIndex((part) => /^[^\n]*\d\n/.test(part)),
  );
  if (earlier && earlier.selectedIndex < choice.length) choice.selectedIndex = earlier.selectedIndex;
  show();
  return element(
    "div",
    { class: "story" },
    element("div", { class: "row" }, back, choice, next),
    scrolling("Diary", text),
  );
}
