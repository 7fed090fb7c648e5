// Times the workbench's answers and the opening of reports in Chromium, beside the command line's runs.
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { drawn, folder, launch, open, serve, wargauge } from "../web/tests/support.js";
import { milliseconds, note, printFigures, settled, slide } from "./timing.js";

const passes = Number(process.argv[2] ?? 9);
const points = Math.round(1e5 * Number(process.env.BENCH_SCALE ?? 1));

async function timeSliders(browser, url) {
  const { page } = await open(browser, url);
  await page.getByRole("button", { name: "Try an example" }).click();
  await settled(page);
  for (let pass = 0; pass < passes; ++pass) {
    const run = milliseconds("run hott --no-report");
    const start = performance.now();
    const first = await slide(page, "morale.failed_attack", -(pass % 2));
    await settled(page);
    note("A morale slider's first figures: ms", first);
    note("The same, times `run hott`", first / run);
    note("A million campaigns, and every chart: ms", performance.now() - start);
    await slide(page, "morale.loss_scale", 0.5);
    note("First figures, cutting stale work short: ms", await slide(page, "morale.loss_scale", 1));
    await settled(page);
    note(
      "First figures, for a new battle.momentum: ms",
      await slide(page, "battle.momentum", 0.05 * (pass + 1)),
    );
    await settled(page);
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

printFigures();
