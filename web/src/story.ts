import { button, element, fill, option, scrolling } from "./dom";
import type { Frame } from "./page";

interface Step {
  title: string;
  text: string;
  hasRound: boolean;
}

function stepsOf(frames: Frame[]): Step[] {
  const steps: Step[] = [];
  for (const { title, lines, round, runs_on: runsOn } of frames) {
    const text = [title, ...lines].join("\n");
    const last = steps.at(-1);
    if (runsOn && last) {
      last.text += `\n${text}`;
      last.hasRound ||= round > 0;
    } else {
      steps.push({ title, text, hasRound: round > 0 });
    }
  }
  return steps;
}

function nameOf({ title }: Step): string {
  return title.length > 36 ? `${title.slice(0, 35)}…` : title;
}

// One step at a time. It opens where the `earlier` one stood, or else at the first round.
export function stepper(frames: Frame[], earlier?: HTMLSelectElement | null): HTMLElement {
  const steps = stepsOf(frames);
  const parts = steps.map((one) => one.text);
  const text = element("pre", { "aria-live": "polite" });
  const choice = element(
    "select",
    { "aria-label": "Part of the campaign" },
    ...steps.map((one, place) => option(String(place), nameOf(one))),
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
    steps.findIndex(({ hasRound }) => hasRound),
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
