// The figures that the routes answer with. server.test.js has the guards.
import assert from "node:assert/strict";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { folder, partsOf, serve, wargauge } from "./support.js";

const { child, ask } = await serve();
after(() => child.kill());

const hott = (settings) => ({ name: "hott", settings });

test("figures tighten, and end as the command line's", async () => {
  const rules = hott({ "morale.victory": "3" });
  const { messages, last } = await ask("play", { rules });
  assert.deepEqual(
    messages.map(({ campaigns }) => campaigns),
    [undefined, 3840, 15616, 62464, 249856, 1e6],
  );
  const printed = wargauge(
    "run",
    "hott",
    "--set",
    "morale.victory=3",
    "--set",
    "name=hott, changed",
    "--out",
    "out",
  );
  for (const { evidence } of last.page.verdict) assert.ok(printed.replace(/\s+/g, " ").includes(evidence[0]));
  const { file } = (await ask("download", { rules, file: "csv" })).last;
  assert.equal(file.text, readFileSync(join(folder, "out", "summary.csv"), "utf8"));
});

test("a slow system's first figures are a glimpse, which leaves no mark on the last", async () => {
  const rules = { name: "script", settings: { seasons: "2" } };
  assert.equal((await ask("play", { rules: hott(), baseline: rules })).messages[1].campaigns, 100);
  const { messages, last } = await ask("play", { rules });
  assert.deepEqual(
    messages.map(({ campaigns }) => campaigns),
    [undefined, 100, 256, 1536, 6144, 24832, 1e5],
  );
  const printed = wargauge("run", "script", "--set", "seasons=2", "--out", "out").replace(/\s+/g, " ");
  for (const { evidence } of last.page.verdict) assert.ok(printed.includes(evidence[0] ?? ""));
});

// Each edit keeps the file's size and its time.
test("figures follow the contents of a table or of facts, and so does a baseline", async () => {
  const save = (name, text) => {
    writeFileSync(join(folder, name), text);
    utimesSync(join(folder, name), 1e9, 1e9);
  };
  const saveOdds = (wins, losses) =>
    save(
      "odds.csv",
      `attacker_break,defender_break,weight,winner,attacker_destroyed,defender_destroyed,attacker_general,defender_general,stronghold
      12,12,${wins},attacker,0,0,safe,safe,held
      12,12,${losses},defender,0,0,safe,safe,held`,
    );
  saveOdds(9, 1);
  save("facts.toml", "troops.knights.v_foot = 1");
  save("table.toml", 'extends = "hott"\nmorale.min = 12\nbattle = { model = "table", table = "odds.csv" }');
  save("field.toml", 'extends = "hott/field"\nbattle = { facts = "facts.toml", samples = 1 }');
  const own = await serve("table.toml", "field.toml");
  after(() => own.child.kill());
  const csvOf = async (name) =>
    (await own.ask("download", { rules: { name }, file: "csv", campaigns: 2000 })).last.file.text;
  const winRate = async () => Number((await csvOf("table.toml")).match(/attacker_win_rate,([^,]+)/)[1]);
  const askBeside = (edition) =>
    own.ask("download", {
      rules: hott(),
      baseline: { name: "table.toml", edition },
      file: "csv",
      campaigns: 9,
    });

  assert.ok(Math.abs((await winRate()) - 0.9) < 0.01);
  const playing = await own.begin("play", { rules: hott(), baseline: { name: "table.toml" } });
  let heard = "";
  for await (const piece of playing) if (/"edition":"[^"]*"/.test((heard += piece))) break;
  const [, edition] = heard.match(/"edition":"([^"]*)"/);
  saveOdds(1, 9);
  assert.ok(Math.abs((await winRate()) - 0.1) < 0.01);
  assert.match((await askBeside(edition)).refusal, /has changed since it was pinned/);
  saveOdds(9, 1);
  assert.ok((await askBeside(edition)).last.file);

  await csvOf("field.toml");
  save("facts.toml", "troops.knights.v_foot = 6");
  wargauge("run", "field.toml", "--campaigns", "2000", "--no-report", "--out", "fresh");
  assert.equal(await csvOf("field.toml"), readFileSync(join(folder, "fresh", "summary.csv"), "utf8"));
});

test("each route answers with all that it did in 1.0.0", async () => {
  const recorded = JSON.parse(
    readFileSync(new URL("../../tests/release/1.0.0/routes.json", import.meta.url)),
  );
  for (const { route, request, status, parts } of recorded) {
    const answer = await ask(route, request);
    assert.equal(answer.status, status);
    const now = partsOf(answer.messages);
    assert.deepEqual(
      parts.filter((part) => !now.includes(part)),
      [],
      route,
    );
  }
});

test("a comparison's caption is not of one variant alone, unless it says so", async () => {
  const caption = async (other) =>
    (await ask("compare", { variants: [hott({ years: "1" }), other] })).last.page.subtitle;
  assert.match(await caption(hott({ years: "1", "winter.flat": "1" })), /^6 players, 1 year/);
  assert.match(await caption(hott({ years: "1", players: "4" })), /^The first has 6 players, 1 year/);
});
