// Times the workbench's answers and the opening of reports in Chromium, beside the command line's runs.
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { drawn, folder, launch, open, serve, wargauge } from "../web/tests/support.js";

const passes = Number(process.argv[2] ?? 9);
const points = Math.round(1e5 * Number(process.env.BENCH_SCALE ?? 1));
const figures = new Map();
const note = (name, value) => figures.set(name, [...(figures.get(name) ?? []), value]);

function milliseconds(command) {
  const start = performance.now();
  wargauge(...command.split(" "));
  return performance.now() - start;
}

// In the page: from the slider's event to the frame after new figures are there.
function move(slider, value) {
  const start = performance.now();
  slider.value = value;
  slider.dispatchEvent(new Event("input"));
  const panel = document.querySelector("[role=tabpanel]");
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    watcher.observe(panel.querySelector(".verdict"), { childList: true });
  });
}

async function timeSliders(browser, url) {
  const { page } = await open(browser, url);
  // This looks in every frame, where a locator would soon wait half a second between looks.
  const settled = () =>
    page
      .waitForFunction(() => document.querySelector("[role=tabpanel][data-state=done]:has(figure)"))
      .then(() => drawn(page));
  const slide = (key, value) => page.locator(`[type=range][aria-label="${key}"]`).evaluate(move, value);
  await settled();
  for (let pass = 0; pass < passes; ++pass) {
    const run = milliseconds("run hott --no-report");
    const start = performance.now();
    const first = await slide("morale.failed_attack", -(pass % 2));
    await settled();
    note("A morale slider's first figures: ms", first);
    note("The same, times `run hott`", first / run);
    note("A million campaigns, and every chart: ms", performance.now() - start);
    await slide("morale.loss_scale", 0.5);
    note("First figures, cutting stale work short: ms", await slide("morale.loss_scale", 1));
    await settled();
    note("First figures, for a new battle.momentum: ms", await slide("battle.momentum", 0.05 * (pass + 1)));
    await settled();
  }
  await page.close();
}

async function timeOpening(browser, name) {
  const { page } = await open(browser, "about:blank");
  await page.goto(pathToFileURL(join(folder, name, "report.html")).href);
  await drawn(page);
  const time = await page.evaluate(() => performance.now());
  await page.close();
  return time;
}

async function timeReports(browser) {
  const sweep = "--vary morale.loss_scale=0..2 --vary morale.victory --vary winter.flat --design lhs";
  wargauge(...`sweep hott ${sweep} --points ${points} --campaigns 256 --out sweep`.split(" "));
  for (let pass = 0; pass < passes; ++pass) {
    const cost = milliseconds("run hott --out run") / milliseconds("run hott --no-report");
    note("`run hott`, times the same with --no-report", cost);
    const plain = await timeOpening(browser, "run");
    note("Opening its report and drawing every chart: ms", plain);
    note(`A ${points}-point sweep's, times that`, (await timeOpening(browser, "sweep")) / plain);
  }
  for (const name of ["run", "sweep"])
    note(`The ${name}'s report: kB`, statSync(join(folder, name, "report.html")).size / 1000);
}

const browser = await launch();
const { child, url } = await serve();
await timeSliders(browser, url);
child.kill();
await timeReports(browser);
await browser.close();

const row = (name, cells) => console.log(name.padEnd(62) + cells.map((cell) => cell.padStart(8)).join(""));
row("", ["median", "least", "most"]);
for (const [name, values] of figures) {
  values.sort((one, other) => one - other);
  row(
    name,
    [values[values.length >> 1], values[0], values.at(-1)].map((value) => value.toFixed(2)),
  );
}
