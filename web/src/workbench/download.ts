// The rules that are shown, or their final figures, as a file.
import { bytesOf } from "../bytes";
import { type Child, save } from "../dom";
import { causeOf } from "./api";
import type { Bench } from "./bench";
import { withSettingsWrittenIn } from "./edit/fields";

export type Download = "source" | "csv" | "report";

// It gives what to tell the user.
export async function download(bench: Bench, file: Download, signal: AbortSignal): Promise<Child[]> {
  const { work, draft, decimalCommas, parameters } = bench;
  const rules = file === "source" ? withSettingsWrittenIn(bench.rules, parameters) : bench.rules;
  const request = { rules, baseline: work.baseline, file, decimal_commas: decimalCommas };
  try {
    const made = (await bench.request("download", request, signal)).file;
    // One that was begun on the page goes by the name that it was given there.
    const isNamed = file === "source" && draft.files !== undefined && !draft.label.startsWith(draft.name);
    if (made) save(isNamed ? `${draft.label}.toml` : made.name, made.text);
    return [];
  } catch (error) {
    const own = rules.files?.[rules.name];
    if (file !== "source" || own === undefined || signal.aborted) throw error;
    save(rules.name, bytesOf(own));
    const left = Object.keys(rules.settings).join(", ");
    return [
      `${rules.name} is saved as it stands, with no other file inside it${left && ` and without your change to ${left}`}, since it cannot be played yet: ${causeOf(error)}`,
    ];
  }
}
