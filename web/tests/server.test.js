import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { folder, serve, wargauge } from "./support.js";

writeFileSync(
  join(folder, "coin.lua"),
  "function play(c) c:battle(1, 2) c:end_round { holdings = { 1, 1 } } end",
);
writeFileSync(join(folder, "ours.toml"), 'system = "script"\nscript = "coin.lua"\nplayers = 2');
const { child, url, begin, ask } = await serve("ours.toml");
const { port } = new URL(url);
after(() => child.kill());

const hott = (settings) => ({ name: "hott", settings });

test("it listens on loopback alone, and does not share its port", () => {
  const hex = Number(port).toString(16).toUpperCase().padStart(4, "0");
  const listening = readFileSync("/proc/net/tcp", "utf8").match(
    new RegExp(`\\w+(?=:${hex} 0+:0000 0A)`, "g"),
  );
  assert.deepEqual(listening, ["0100007F"]);
  assert.throws(() => wargauge("serve", "--port", port), /cannot listen on port/);
});

test("it refuses a foreign Host or Origin", async () => {
  for (const headers of [
    { Host: `elsewhere.test:${port}` },
    { Host: "localhost" },
    { Origin: "null" },
    { Origin: "http://elsewhere.test" },
    { Origin: "http://127.0.0.1:1" },
  ]) {
    const { status, refusal } = await ask("offered", {}, headers);
    assert.equal(status, 403);
    assert.match(refusal, new RegExp(Object.keys(headers)[0]));
  }
  const [page] = await once(request(url, { headers: { Host: "elsewhere.test" } }).end(), "response");
  assert.equal(page.resume().statusCode, 403);
  const { last } = await ask(
    "offered",
    {},
    { Host: `localhost:${port}`, Origin: `http://localhost:${port}` },
  );
  assert.deepEqual(
    last.offered.slice(0, 2).map(({ name }) => name),
    ["ours.toml", "hott"],
  );
});

test("a bad request gets a clear error, and the server lives on", async () => {
  const deep = "[".repeat(1e6) + "]".repeat(1e6);
  const cases = [
    [["play", "{"], 400, /JSON object/],
    [["play", `{"rules":${deep}}`], 400, /given as an object/],
    [["play", `{"rules":{"name":"hott","settings":${deep}}}`], 400, /"settings" is wrong/],
    [["play", { rules: hott({ players: 4 }) }], 400, /"settings" is wrong/],
    [["replay", { rules: hott(), campaign: -1 }], 400, /whole number/],
    [["play", {}, { "Content-Type": "text/plain" }], 415, /application\/json/],
    [["play", "x".repeat(17e6)], 413, /limit of 16 MB/],
    [["play", { rules: { name: "a.toml", files: { "a.toml": "€" } } }], 400, /one character.*for each byte/],
    [["compare", { variants: [hott()] }], 200, /from 2 to 12 variants/],
    [
      ["compare", { variants: [hott(), { ...hott({ years: "0" }), label: "Short" }] }],
      200,
      /^Short cannot be played/,
    ],
    [["plan", { rules: hott(), vary: ["years=1..x"] }], 200, /^years: /],
    [["plan", { rules: hott(), vary: ["battle.samples=1e6"] }], 200, /only on the command line/],
    [
      ["digest", { rules: hott(), vary: ["years=1,2"], played: [{ point: 0, numbers: [1] }] }],
      200,
      /not of this sweep/,
    ],
    [
      ["digest", { rules: hott(), vary: ["years=1,2"], played: [{ point: 2, skipped: "No" }] }],
      200,
      /not of this sweep/,
    ],
    [
      ["play", "x".repeat(1e4), { "Content-Type": "application/x-www-form-urlencoded" }],
      415,
      /application\/json/,
    ],
    [["play", {}, { Cookie: "a=".padEnd(9000, "b") }], 400, /limit of 8 KB.*cookies/],
    [["play?".padEnd(9000, "a"), {}], 414, /address is over the limit of 8 KB/],
    [
      ["play", { rules: { name: "a.toml", text: "a.".repeat(3e4) + "a = 1" } }],
      200,
      /^a.toml:1.*16 dotted parts/,
    ],
    [["nothing", {}], 404, /nothing here/],
    [["play", { rules: { name: "a.toml", text: "#".repeat(2e6) } }], 200, /limit of 1 MB/],
    [["play", { rules: { name: "a.toml", text: "players = " } }], 200, /^a.toml:1/],
    [
      ["play", { rules: hott({ "battle.model": "field", "battle.samples": "1e6" }) }],
      200,
      /limit is 256,000/,
    ],
    [["download", { rules: hott(), file: "csv", campaigns: 1e12 }], 200, /up to 1,000,000/],
    [["replay", { rules: hott(), campaign: 1e13 }], 200, /must be under/],
    [["curve", { rules: hott(), key: "morale.victry" }], 200, /nearest is morale.victory/],
    [["tune", { rules: hott(), vary: ["morale.min"], goals: ["luck<1"] }], 200, /unknown measure/],
  ];
  for (const [question, status, cause] of cases) {
    const answer = await ask(...question);
    assert.equal(answer.status, status, answer.refusal);
    assert.match(answer.refusal, cause);
  }
  assert.equal((await ask("offered", {})).status, 200);
});

test("it reads no path that a request names, but does use those on its command line", async () => {
  const secret = join(folder, "secret.toml");
  execFileSync("mkfifo", [secret]); // opening it would never end
  const file = (text) => ({ name: "a.toml", text });
  const variants = [
    { name: secret },
    { name: "coin.lua" },
    file(`extends = "${secret}"`),
    file(`system = "script"\nSCRIPT = "${secret}"`),
    file(`extends = "warmaster"\n[map]\nfile = "${secret}"`),
    file(`extends = "total-war"\nmembers = { file = "${secret}" }`),
    hott({ "battle.model": "table", "battle.table": secret }),
    hott({ "battle.facts": secret }),
    { name: "ours.toml", settings: { script: secret } },
  ];
  for (const rules of variants) assert.match((await ask("play", { rules })).refusal, /reads no file/);
  assert.match(
    (await ask("download", { rules: hott(), baseline: variants[0], file: "csv" })).refusal,
    /reads no file/,
  );
  assert.match((await ask("pack", { rules: variants[2] })).refusal, /reads no file/);
  const unused = file(`extends = "hott"\nbattle.table = "${secret}"`);
  assert.deepEqual(Object.keys((await ask("pack", { rules: unused })).last.rules.files), ["a.toml"]);
  assert.match(
    (await ask("sweep", { rules: hott(), vary: [`battle.table=${secret}`] })).refusal,
    /only on the command line/,
  );
  assert.match(
    (await ask("curve", { rules: hott(), key: "battle.facts" })).refusal,
    /no values worth trying/,
  );
  assert.match(
    (await ask("replay", { rules: file('extends = "ours.toml"') })).last.page.sections[0].story,
    /Round 1/,
  );
});

test("a downloaded rule file holds its script, so that it opens anywhere", async () => {
  const { file } = (await ask("download", { rules: { name: "ours.toml" }, file: "rules" })).last;
  assert.match((await ask("replay", { rules: file })).last.page.sections[0].story, /Round 1/);
});

test("served rules are packed with their files, and with no folder", async () => {
  const { rules } = (await ask("pack", { rules: { name: "ours.toml" } })).last;
  assert.deepEqual(Object.keys(rules.files), ["coin.lua", "ours.toml"]);
  writeFileSync(join(folder, "OURS.toml"), "not served");
  assert.doesNotMatch(
    JSON.stringify((await ask("pack", { rules: { name: "OURS.toml" } })).last),
    /not served/,
  );
  assert.equal(rules.files["coin.lua"], readFileSync(join(folder, "coin.lua"), "latin1"));
});

// There are three turns, and each of these would hold one for minutes.
test("work stops when its page hangs up", { timeout: 60_000 }, async () => {
  const slow = {
    name: "slow.lua",
    text: "function play(c) for i = 1, 2e7 do end c:end_round { holdings = { 1, 1 } } end",
    settings: { players: "2" },
  };
  const replies = await Promise.all([1, 2, 3].map(() => begin("play", { rules: slow })));
  await Promise.all(replies.map((reply) => once(reply, "data")));
  for (const reply of replies) reply.destroy();
  assert.ok((await ask("replay", { rules: hott() })).last.page);
});

test("every built-in has controls whose sliders reach their own values, and only valid ones", async () => {
  for (const { name } of (await ask("offered", {})).last.offered) {
    const reply = await begin("play", { rules: { name, settings: {} } });
    let first = "";
    for await (const piece of reply) if ((first += piece).includes("\n")) break;
    const sliders = JSON.parse(first.split("\n")[0]).parameters.filter(({ slider }) => slider);
    assert.ok(sliders.length > 3);
    for (const { key, value, slider } of sliders) {
      assert.ok(!(value < slider[0] || value > slider[1]), `${name} ${key}`);
      const steps = (value - slider[0]) / slider[2];
      assert.ok(
        value === "none" || Math.abs(steps - Math.round(steps)) < 1e-7,
        `${name} ${key} is off its steps`,
      );
    }
    for (const end of [0, 1]) {
      const settings = Object.fromEntries(sliders.map(({ key, slider }) => [key, String(slider[end])]));
      const { last } = await ask("download", { rules: { name, settings }, file: "rules" });
      for (const { key, message } of last.mistakes ?? [])
        assert.ok(!message.startsWith(`${key} must be a`), message);
    }
  }
});
