// What the benchmarks of pages share.
import { drawn, wargauge } from "../web/tests/support.js";

const figures = new Map();
export const note = (name, value) => figures.set(name, [...(figures.get(name) ?? []), value]);

export function milliseconds(command) {
  const start = performance.now();
  wargauge(...command.split(" "));
  return performance.now() - start;
}

// In the page: from the slider's event to the frame after new figures are there.
function move(slider, value) {
  const start = performance.now();
  const before = slider.value;
  slider.value = value;
  // A slider that stays where it is plays nothing.
  if (slider.value === before) slider.stepUp(before === slider.max ? -1 : 1);
  slider.dispatchEvent(new Event("input"));
  const panel = document.querySelector("main [role=tabpanel]");
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    watcher.observe(panel.querySelector(".verdict"), { childList: true });
  });
}

export function slide(page, key, value) {
  return page.locator(`[data-key="${key}"] [type=range]`).evaluate(move, value);
}

// This looks in every frame, where a locator would soon wait half a second between looks.
export async function settled(page) {
  await page.waitForFunction(() => document.querySelector("[role=tabpanel][data-state=done]:has(figure)"));
  await drawn(page);
}

export function printFigures() {
  const row = (name, cells) => console.log(name.padEnd(62) + cells.map((cell) => cell.padStart(8)).join(""));
  row("", ["median", "least", "most"]);
  for (const [name, values] of figures) {
    values.sort((one, other) => one - other);
    row(
      name,
      [values[values.length >> 1], values[0], values.at(-1)].map((value) => value.toFixed(2)),
    );
  }
}
