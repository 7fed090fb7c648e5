// Times the one-file page in Chromium, beside the plain simulator and the command line.
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkout, launch, oneFile, open, openOneFile } from "../web/tests/support.js";
import { milliseconds, note, printFigures, settled, slide } from "./timing.js";

const passes = Number(process.argv[2] ?? 5);
const baseline = process.argv.slice(3, 4);
const scale = Number(process.env.BENCH_SCALE ?? 1);

// With as many campaigns as take the command line about a second.
const SYSTEMS = {
  hott: 1e6,
  recipe: 1e6,
  "recipe/hex-map": 5e4,
  warmaster: 8000,
  "blood-in-the-sand": 5000,
  "total-war": 2500,
  script: 1e4,
};

const SLIDERS = {
  recipe: "custom.levy",
  "recipe/hex-map": "custom.tax",
  script: "levy",
  warmaster: "armies.max_points",
  "blood-in-the-sand": "armies.start_points",
  "total-war": "members.quit_per_loss",
};

async function timeAsking({ ask }, route, request) {
  const start = performance.now();
  const { refusal } = await ask(route, request);
  if (refusal) throw new Error(refusal);
  return performance.now() - start;
}

// The same work as `run`: the rules and their control, with the verdict's baselines.
function timeRun(workbench, name) {
  return timeAsking(workbench, "download", {
    rules: { name },
    file: "csv",
    campaigns: Math.ceil(SYSTEMS[name] * scale),
  });
}

async function timePlay(browser) {
  const [one, two] = [await openOneFile(browser, 1), await openOneFile(browser, 2)];
  for (const name of Object.keys(SYSTEMS)) await Promise.all([timeRun(one, name), timeRun(two, name)]); // a browser optimises what it has run
  const campaigns = 1e6 * scale;
  const sweep = (each) => ({ rules: { name: "hott" }, vary: ["morale.victory=0..3"], campaigns, each });
  for (let pass = 0; pass < passes; ++pass) {
    const rivals = execFileSync(join(checkout, "build/release/bench/bench_rates"), baseline, {
      encoding: "utf8",
    });
    const alone = await timeAsking(one, "sweep", sweep(4));
    const rate = (4000 * campaigns) / alone;
    note("HOTT on one worker: million campaigns a second", rate / 1e6);
    for (const [rival, rivalRate] of rivals
      .trim()
      .split("\n")
      .map((line) => line.split("\t")))
      note(`  times ${rival}`, rate / rivalRate);
    note("  two workers, times one", alone / (await timeAsking(two, "sweep", sweep(2))));
    for (const [name, usual] of Object.entries(SYSTEMS)) {
      const native = milliseconds(
        `run ${name} --no-report --threads 1 --campaigns ${Math.ceil(usual * scale)}`,
      );
      const single = await timeRun(one, name);
      note(`A run of ${name}: share of the command line's speed`, native / single);
      note(`  two workers, times one, for ${name}`, single / (await timeRun(two, name)));
    }
  }
  await Promise.all([one.page.close(), two.page.close()]);
}

// In a browser that has just been started, so that nothing is compiled yet.
async function timeWaits() {
  const browser = await launch();
  const { page } = await open(browser, pathToFileURL(oneFile).href);
  const shown = await page.waitForFunction(() => document.querySelector(".teaser b") && performance.now());
  note("From opening to the first figures: ms", await shown.jsonValue());
  await page.getByRole("button", { name: "Try an example" }).click();
  await settled(page);
  for (const value of [0, -1, -2]) {
    note("From a slider to the first figures: ms", await slide(page, "morale.failed_attack", value));
    await settled(page);
    await slide(page, "morale.loss_scale", 0.5);
    await page.waitForTimeout(200);
    note("  cutting stale work short", await slide(page, "morale.loss_scale", 1));
    await settled(page);
  }
  for (const [name, key] of Object.entries(SLIDERS)) {
    await page.getByRole("combobox", { name: "Rules", exact: true }).selectOption(name);
    for (const end of ["max", "min", "max"]) {
      await page.waitForTimeout(1500 * Math.min(1, 10 * scale));
      const slider = page.locator(`[data-key="${key}"] [type=range]`);
      note(`  the same for ${name}`, await slide(page, key, await slider.getAttribute(end)));
    }
  }
  await browser.close();
}

// Of the process that holds the page and its workers.
async function peakMegabytes(workers, route, request) {
  const browser = await launch();
  const { refusal } = await (await openOneFile(browser, workers)).ask(route, request);
  if (refusal?.includes("than the workbench has")) throw new Error(refusal);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1000);
  await browser.close();
  return Math.max(...peaks);
}

async function weighWorkers() {
  const hungry = "function play(c) local kept = {} while true do kept[#kept + 1] = { #kept } end end";
  const field = { name: "hott/field", settings: { "battle.samples": String(256_000 * scale) } };
  const skills = Array.from({ length: 16 }, (_, seat) => [
    `player.${seat + 1}.skill`,
    (Math.sin(seat ** 2) / 2).toFixed(3),
  ]);
  const club = { players: "16", ...Object.fromEntries(skills) };
  const jobs = {
    "a script that fills its arena": ["play", { rules: { name: "hungry.lua", text: hungry } }],
    "16 different skills": [
      "download",
      { rules: { name: "hott", settings: club }, file: "csv", campaigns: 1e4 },
    ],
    "a curve": ["curve", { rules: { name: "hott" }, key: "morale.loss_scale" }],
    "the most field battles": ["download", { rules: field, file: "csv", campaigns: 1e4 }],
  };
  for (const [name, job] of Object.entries(jobs))
    note(
      `A worker's peak MB, for ${name}`,
      ((await peakMegabytes(4, ...job)) - (await peakMegabytes(2, ...job))) / 2,
    );
}

for (let pass = 0; pass < passes; ++pass) await timeWaits();
const browser = await launch();
await timePlay(browser);
await browser.close();
if (scale === 1) await weighWorkers();
note("The file: MB", statSync(oneFile).size / 1e6);
printFigures();
