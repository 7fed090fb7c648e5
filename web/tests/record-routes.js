// For tests/release/record: writes what each route answers with to the file that is named.
import { writeFileSync } from "node:fs";
import { partsOf, serve } from "./support.js";

const baseline = { name: "hott", settings: { years: "1" } };
const rules = { name: "ours.toml", text: 'extends = "hott"\nyears = 1', settings: { "morale.victory": "3" } };
const questions = [
  ["offered", {}],
  ["play", { rules, baseline }],
  ["play", { rules: { name: "hott", settings: { years: "0" } } }],
  ["play", { rules: "hott" }],
  ["curve", { rules, key: "morale.victory", measure: "repeat_loss_rate" }],
  ["replay", { rules, campaign: 3 }],
  ["replay", { rules, measure: "repeat_loss_rate" }],
  ["explain", { rules, measure: "repeat_loss_rate" }],
  ["tune", { rules, vary: ["morale.failed_attack"], goals: ["one_defeat_brittle_rate<10%"] }],
  ...["rules", "csv", "report"].map((file) => ["download", { rules, baseline, file, campaigns: 500 }]),
];

const { child, ask } = await serve();
const recorded = [];
for (const [route, request] of questions) {
  const { status, messages } = await ask(route, request);
  recorded.push({ route, request, status, parts: partsOf(messages) });
}
child.kill();
writeFileSync(process.argv[2], JSON.stringify(recorded, null, 1) + "\n");
