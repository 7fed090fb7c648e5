// Replays and maps, as reports draw them. The workbench draws the same pages with the same code.
import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, checkout, drawn, folder, launch, open, overflows, serve, wargauge } from "./support.js";

const browser = await launch();
after(() => browser.close());

const REPORT = join(folder, "out", "report.html");

async function shown(steps, options) {
  const { page, troubles } = await open(browser, pathToFileURL(REPORT).href, options);
  await drawn(page);
  await steps(page);
  assert.deepEqual(troubles, []);
  await page.close();
}

const run = (...words) => wargauge("run", ...words, "--no-control", "--out", "out");
const scrubber = (page) => page.getByRole("slider", { name: "Part of the campaign" });
const button = (page, name) => page.getByRole("button", { name, exact: true });

// By seat: the territories in its colour, and the figure beside its chart.
function landAndHoldings(page) {
  return page.evaluate(() => {
    const [land, holdings] = [[], []];
    for (const panel of document.querySelectorAll(".holdings li[data-seat]")) {
      const { seat } = panel.dataset;
      const outline = document.querySelector(`.board [data-seat="${seat}"] path`)?.getAttribute("d") ?? "";
      land[seat] = outline.split("M").length - 1;
      holdings[seat] = Number(panel.querySelector(".now").lastChild?.textContent);
    }
    return { land, holdings };
  });
}

// The corners of each territory.
async function tiles(page) {
  const outline = await page.locator(".campaign-map .land").getAttribute("d");
  return outline
    .match(/M[^Z]+/g)
    .map((tile) => tile.match(/[-\d.]+ [-\d.]+/g).map((at) => at.split(" ").map(Number)));
}

async function territories(figure) {
  await figure.getByText("Territories", { exact: true }).press("Enter");
  await figure.locator("tbody").waitFor();
  return figure
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

const CROSSINGS = `map.file=${join(checkout, "experiments/maps/three-crossings.toml")}`;

// The same map, with positions for so many territories. They put side by side some that have no border.
function placed(name, count, step) {
  let number = 0;
  const text = readFileSync(CROSSINGS.split("=")[1], "utf8").replace(/^\[\[territory]]$/gm, (heading) =>
    number < count ? `${heading}\nposition = [${step * (number % 4)}, ${step * (number++ >> 2)}]` : heading,
  );
  writeFileSync(join(folder, name), text);
  return ["warmaster", "--set", `map.file=${name}`];
}

for (const [name, rules, corners] of [
  ["a map with one position", placed("one.toml", 1, 1), 8],
  ["whole positions that are no grid", placed("whole.toml", 99, 1), 8],
  ["positions with decimals", placed("decimal.toml", 99, 0.25), 8],
  ["a grid", ["blood-in-the-sand"], 4],
  ["hexes", ["recipe/hex-map"], 6],
  ["a map with no positions", ["warmaster", "--set", CROSSINGS], 8],
]) {
  test(`every round is drawn on ${name}, with as much land as the charts say`, async () => {
    run(...rules, "--campaigns", "20");
    await shown(async (page) => {
      const all = await tiles(page);
      assert.ok(all.every((tile) => tile.length === corners));
      const centres = all.map((tile) =>
        [0, 1].map((axis) => tile.reduce((sum, at) => sum + at[axis], 0) / corners),
      );
      centres.forEach(([x, y], one) =>
        centres
          .slice(0, one)
          .forEach(([otherX, otherY]) => assert.ok(Math.hypot(x - otherX, y - otherY) > 99)),
      );
      const seen = new Set();
      let battles = 0;
      for (let step = 1; step <= Number(await scrubber(page).getAttribute("max")); step++) {
        await scrubber(page).fill(String(step));
        const { land, holdings } = await landAndHoldings(page);
        assert.deepEqual(land, holdings);
        seen.add(land.join());
        battles += await page.locator(".board .battle").count();
      }
      assert.ok(seen.size > 2 && battles > 0);
      await page.getByLabel("Show the whole diary").check();
      assert.doesNotMatch(
        await page.locator(".story pre").textContent(),
        /A {2,}B {2,}C|A1 +B1|Nobody holds/,
      );
      assert.equal(await overflows(page), false);
    }, PHONE);
  });
}

test("a replay plays, pauses and follows the keyboard; and paper gets stills", async () => {
  run("warmaster", "--campaigns", "20");
  await shown(async (page) => {
    await page.clock.install();
    const place = async () => Number(await scrubber(page).inputValue());
    await page.clock.runFor(5000);
    assert.equal(await place(), 1);
    await button(page, "Play").click();
    await page.clock.runFor(2500);
    await button(page, "Pause").click();
    const paused = await place();
    assert.ok(paused >= 4);
    await page.clock.runFor(5000);
    assert.equal(await place(), paused);

    await page.getByRole("group", { name: /^The map/ }).press("Home");
    const start = await territories(page.locator(".campaign-map"));
    assert.equal(start.filter(([, , pieces]) => /City \(wall: 3\).*points: \d+/.test(pieces)).length, 2);
    await page.locator(".board .city").first().hover();
    assert.match(await page.locator(".campaign-map .reading").textContent(), /Held by (Blue|Red)\. City/);
    await scrubber(page).press("ArrowRight");
    assert.match(await page.locator(".campaign-map h3").textContent(), /^Spring of year 1/);
    await scrubber(page).press("Space");
    await page.clock.runFor(60_000);
    assert.equal(await page.locator(".campaign-map h3").textContent(), "The end");
    assert.ok(await button(page, "Play").isVisible());

    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator(".film svg:visible").count(), 4);
    assert.equal(await scrubber(page).isVisible(), false);
    assert.ok(await page.locator(".holdings .seat", { hasText: "Blue" }).isVisible());
  });
});

test("a campaign with no map charts every win and loss, and marks its spiral", async () => {
  writeFileSync(
    join(folder, "slide.lua"),
    `function play(c)
       for round = 1, 10 do
         c:result(1, 2, (round >= 4 and round <= 8) and 1 or 2)
         c:end_round { holdings = { round, 10 - round } }
       end
     end`,
  );
  run("slide.lua", "--set", "players=2", "--campaigns", "4");
  await shown(async (page) => {
    assert.equal(
      await page.locator(".spotlight").textContent(),
      "Player 2 loses 5 in a row, from round 4 to 8.",
    );
    const panel = page.locator('.holdings li[data-seat="1"]');
    const [plot, spell, lost] = await Promise.all(
      [".plot", ".spell", ".lost"].map((part) => panel.locator(part).boundingBox()),
    );
    const rounds = ({ x, width }) =>
      [x, x + width].map((edge) => Math.round((10 * (edge - plot.x)) / plot.width));
    assert.deepEqual(rounds(spell), [3, 8]);
    assert.deepEqual(rounds(lost), [3, 8]);
    assert.ok(lost.height > 5);
    await panel.locator(".plot").click({ position: { x: 0.65 * plot.width, y: 5 } });
    assert.equal(await panel.locator(".now").textContent(), "lost, and has3");
    assert.equal(await page.locator(".board").count(), 0);
  }, PHONE);
});

test("64 players on 919 hexes are told apart and drawn to the last round, in a small report", async () => {
  run(..."recipe/hex-map --set players=64 --set map.hexes=17 --set rounds=120 --campaigns 1".split(" "));
  assert.ok(statSync(REPORT).size < 1e6);
  await shown(async (page) => {
    await scrubber(page).fill("120");
    const { land, holdings } = await landAndHoldings(page);
    assert.deepEqual(land, holdings);
    assert.match(await page.locator(".story pre").textContent(), /too long for a page/);
    const looks = await page
      .locator(".holdings .seat .held")
      .evaluateAll((all) =>
        all.map((one) => one.style.cssText + one.querySelector(".hatch")?.getAttribute("d")),
      );
    assert.equal(new Set(looks).size, 64);
    await page.locator(".campaign-map").getByRole("button", { name: "Enlarge" }).click();
    assert.equal(await page.locator(".campaign-map .place").count(), 919);
    assert.equal(await overflows(page), false);
  }, PHONE);
});

test("a run's maps have the figures of territories.csv", async () => {
  const printed = run("recipe/hex-map", "--campaigns", "2000");
  const rows = readFileSync(join(folder, "out", "territories.csv"), "utf8")
    .split("\n")
    .map((line) => line.split(","));
  assert.match(printed, /Starting place +wins/);
  await shown(async (page) => {
    for (const [place, metric, scale, count] of [
      [0, "changes_of_hands", 1, 19],
      [1, "win_rate", 100, 4],
    ]) {
      const table = new Map(await territories(page.locator("figure.map").nth(place)));
      const wanted = rows.filter((row) => row[2] === metric);
      assert.equal(wanted.length, count);
      for (const [, name, , estimate, , low, high] of wanted)
        assert.ok(Math.abs(parseFloat(table.get(name)) / scale - estimate) <= (high - low) / 2, name);
    }
  });
});

test("the workbench's first figures do not wait for the map's, and a failure stands above its story", async () => {
  const server = await serve();
  after(() => server.child.kill());
  const rules = { name: "recipe/hex-map", settings: { rounds: "2" } };
  const pages = (await server.ask("play", { rules })).messages.flatMap(({ page }) => page ?? []);
  const maps = pages.map(({ sections }) => sections.find(({ heading }) => heading === "The map"));
  assert.ok(maps[0].awaited);
  assert.equal(maps[1].maps.at(-1).shades.length, 4);

  const text = "function play(c) c:end_round { holdings = c:each(1) }\nerror('<b>no dice</b>') end";
  const { last } = await server.ask("replay", {
    rules: { name: "broken.lua", text },
    measure: "spiral_rate",
  });
  run("hott", "--campaigns", "1");
  const json = JSON.stringify(last.page).replaceAll("<", "\\u003c");
  writeFileSync(
    REPORT,
    readFileSync(REPORT, "utf8").replace(/(?<=application\/json">).*?(?=<\/script>)/, () => json),
  );
  await shown(async (page) => {
    const alert = page.getByRole("alert");
    assert.match(await alert.textContent(), /broken\.lua:2: <b>no dice<\/b>/);
    assert.ok((await alert.boundingBox()).y < (await page.locator(".story").boundingBox()).y);
  }, PHONE);
});
