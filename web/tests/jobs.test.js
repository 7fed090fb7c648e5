// Opening a designer's files, comparing and sweeping, with no terminal.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  assertSameFile,
  box,
  browser,
  download,
  drop,
  onWorkbench,
  openFiles,
  panel,
  press,
  says,
  settled,
  slider,
  visit,
} from "./driving.js";
import { filesAt, folder, open, wargauge } from "./support.js";

const rule = (page, place) => panel(page).getByRole("combobox", { name: "Rule", exact: true }).nth(place);
const sweepIs = (page, state) => page.locator(`[data-sweep=${state}]`).waitFor();

async function vary(page, ...spans) {
  await visit(page, "Sweep");
  for (const [place, [key, values]] of spans.entries()) {
    if (place >= 2) await press(page, "Add a rule");
    await rule(page, place).selectOption(key);
    await box(page, "Values").nth(place).fill(values);
  }
}

onWorkbench(
  "a league's files are dropped in any order, and one that is missing is asked for",
  async (page) => {
    const league = (name) => filesAt(`experiments/leagues/${name}`);
    await drop(page, league("shop-members.csv"));
    await page.getByText("Opened shop-members.csv, for a rule file that names it.").waitFor();
    await drop(page, league("shop.toml"));
    await says(page, "shop-map.toml has not been opened");
    await drop(page, league("shop-map.toml"));
    await says(page, "Khador");
    assert.deepEqual(
      (await page.locator("header option").allTextContents()).filter((name) => /^shop/.test(name)),
      ["shop.toml"],
    );
  },
);

onWorkbench("files are found by name, whatever their folder, letter case or encoding", async (page) => {
  await openFiles(page, {
    "base.toml":
      'extends = "total-war"\nencoding = "windows-1252"\ncampaign.weeks = 2\nmembers.file = "../Lists/ROSTER.csv"\nplayer = [{ name = "Mörk" }, { name = "Ljus" }]',
    "club.toml": 'extends = "shared/base.toml"',
    "roster.csv": Buffer.from("name;faction\r\nAnn;Mörk\r\nBo;Ljus\r\n", "latin1"),
  });
  await says(page, "Mörk");
  assert.equal(await page.locator("header option:checked").textContent(), "club.toml");
  await openFiles(page, { "huge.csv": "x".repeat(5e6) });
  await page.getByText("huge.csv cannot be opened: the limit is 4 MB").waitFor();
  await openFiles(page, { "members.xlsx": "PK" });
  await page.getByText("Save its sheet as CSV").waitFor();
  await drop(page, filesAt("experiments/maps/the-mere.toml"));
  await page.getByText('as in map.file = "the-mere.toml"').waitFor();
  await openFiles(page, {
    "unused.csv": "x".repeat(3.9e6),
    "war.toml": 'extends = "warmaster"\nmap.file = "the-mere.toml"',
  });
  await says(page, "2 sides");
});

onWorkbench("several variants are compared as the command line compares them", async (page) => {
  await visit(page, "Compare");
  await press(page, "Add the present rules");
  await says(page, "Now change some rules");
  await page.getByLabel("Add other rules").selectOption("hott/compared");
  await slider(page, "morale.loss_scale").fill("0.5");
  await press(page, "Add the present rules");
  assert.equal(await box(page, "Name of variant 3").inputValue(), "hott (morale.loss_scale = 0.5)");
  await box(page, "Name of variant 3").fill("=<b>Kind</b>");
  await page.keyboard.press("Enter");
  await slider(page, "morale.loss_scale").fill("1.5"); // which is no longer that variant's
  await says(page, "=<b>Kind</b> is best for harshness");
  writeFileSync(
    join(folder, "kind.toml"),
    'extends = "hott"\nname = "=<b>Kind</b>"\nmorale.loss_scale = 0.5',
  );
  wargauge("compare", "hott", "hott/compared", "kind.toml", "--out", "three");
  for (const name of ["compare.csv", "summary.csv", "verdict.csv"]) await assertSameFile(page, name, "three");

  await press(page, "Remove variant 2");
  await press(page, "Put first variant 2");
  await page.getByLabel("Decimal commas").check();
  wargauge("compare", "kind.toml", "hott", "--csv-style", "semicolon", "--out", "two");
  await assertSameFile(page, "compare.csv", "two");
});

onWorkbench("a sweep is stopped, carried on after a reload, and ends as its study does", async (page) => {
  await slider(page, "years").fill("2");
  await vary(
    page,
    ["morale.failed_attack", "-4..0"],
    ["winter.flat", "0, 1, 2, 4"],
    ["morale.min", "2..4, 13"],
  );
  await page.getByLabel("Campaigns at each").fill("50000");
  // Stop is pressed from within the page, however quick the machine, as soon as some points are in.
  await page.locator(".pace").evaluate((pace) => {
    const watcher = new MutationObserver(() => {
      if (!/^[1-9]\d* of 80 points. About/.test(pace.textContent)) return;
      watcher.disconnect();
      pace.previousElementSibling.click();
    });
    watcher.observe(pace, { childList: true });
  });
  await press(page, "Start the sweep");
  await sweepIs(page, "stopped");
  const standing = await page.locator(".pace").textContent();
  assert.match(standing, /^Stopped at [1-7]?\d of 80 points/);

  await page.reload();
  await visit(page, "Sweep");
  await says(page, standing);
  await says(page, "hott, with years = 2.");
  await press(page, "Carry on");
  await sweepIs(page, "over");
  await says(page, "Done: 80 of 80 points, with 20 skipped.");
  await panel(page).getByRole("combobox", { name: "Measure" }).selectOption("spiral_rate");
  await says(page, "Measure: spiral_rate");
  await says(page, /^By morale\.\w+ and \w+/);
  wargauge("sweep", await download(page, "Download study.toml"), "--out", "swept");
  for (const name of ["sweep.csv", "points.csv", "effects.csv", "skipped.csv"])
    await assertSameFile(page, name, "swept");
  const report = await open(browser, `file://${await download(page, "Download report.html")}`);
  await report.page.getByText("wargauge sweep study.toml").waitFor();
  assert.deepEqual(report.troubles, []);
});

onWorkbench("a sweep that is too long is offered as a study, and can be sampled", async (page) => {
  await vary(page, ["morale.loss_scale", "0..2:0.001"], ["players", "4..x"]);
  await page.getByLabel("Campaigns at each").fill("300");
  await press(page, "Start the sweep");
  await says(page, /^players: /);
  await box(page, "Values").last().fill("4-7");
  await press(page, "Start the sweep");
  await says(page, "with two full stops, as 4..7");
  await box(page, "Values").last().fill("4..7");
  await press(page, "Start the sweep");
  await says(page, "This sweep is too long for the page.");
  await says(page, "A grid of 8,004 points");
  const study = await download(page, "Download study.toml");

  await page.getByLabel("Points to sample").fill("40");
  await press(page, "Start the sweep");
  await says(page, "Done: 40 of 40 points.");
  wargauge("sweep", study, "--design", "lhs", "--points", "40", "--out", "sampled");
  await assertSameFile(page, "points.csv", "sampled");
});

onWorkbench("a study is swept as it says, and the form outlasts an edit of the rules", async (page) => {
  const study =
    'extends = "recipe"\n[sweep]\ndesign = "sobol"\npoints = 16\ncampaigns = 300\nseed = 9\n[vary]\nrounds = [2, 3]\nbattle.draw_rate = "0..0.3"';
  writeFileSync(join(folder, "mine.toml"), study);
  await openFiles(page, { "mine.toml": study });
  await visit(page, "Sweep");
  await page.getByPlaceholder("300", { exact: true }).waitFor();
  await press(page, "Start the sweep");
  await says(page, "Done: 64 of 64 points.");
  wargauge("sweep", "mine.toml", "--out", "sobol");
  for (const name of ["sweep.csv", "sensitivity.csv", "effects.csv"])
    await assertSameFile(page, name, "sobol");

  await box(page, "Values").first().fill("2 to 6");
  await slider(page, "custom.levy").fill("8");
  await openFiles(page, { "mine.toml": `players = 8\n${study}` });
  await page.waitForFunction(() => document.querySelector("[data-key=players] [type=text]")?.value === "8");
  assert.equal(await slider(page, "custom.levy").inputValue(), "8");
  await press(page, "Start the sweep");
  await says(page, /no point can be played. In point 0 \(rounds=2 to 6|rounds=2 to 6.*cannot be played/);
});

onWorkbench("a sweep goes on in a browser that will keep nothing, and says so", async (page) => {
  await page.evaluate(() => {
    indexedDB.open = () => {
      throw new Error("storage is off");
    };
  });
  await vary(page, ["years", "1, 2"], ["winter.flat", "0, 1"]);
  await press(page, "Start the sweep");
  await says(page, "Done: 4 of 4 points.");
  await says(page, "a reload would lose them (storage is off)");
  await settled(page);
});
