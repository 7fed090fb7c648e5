import { button, element, fill, option, scrolling } from "./dom";
import type { Frame } from "./page";

function textOf({ title, lines }: Frame): string {
  return [title, ...lines].join("\n");
}

function nameOf({ title }: Frame): string {
  return title.length > 36 ? `${title.slice(0, 35)}…` : title;
}

// One frame at a time. It opens where the `earlier` one stood, or else at the first round.
export function stepper(frames: Frame[], earlier?: HTMLSelectElement | null): HTMLElement {
  const parts = frames.map(textOf);
  const text = element("pre", { "aria-live": "polite" });
  const choice = element(
    "select",
    { "aria-label": "Part of the campaign" },
    ...frames.map((frame, place) => option(String(place), nameOf(frame))),
    option("all", "The whole campaign"),
  );
  const step = (by: number): void => {
    choice.selectedIndex = Math.max(0, Math.min(parts.length - 1, choice.selectedIndex + by));
    show();
  };
  const back = button("← Back", () => step(-1));
  const next = button("Next →", () => step(1));
  const show = (): void => {
    fill(text, parts[choice.selectedIndex] ?? parts.join("\n\n"));
    back.setAttribute("aria-disabled", String(choice.selectedIndex === 0));
    next.setAttribute("aria-disabled", String(choice.selectedIndex >= parts.length - 1));
  };
  choice.addEventListener("change", show);
  choice.selectedIndex = Math.max(
    0,
    frames.findIndex(({ round }) => round > 0),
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
