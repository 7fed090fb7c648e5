import { type Child, button, element, fill, labelled, save } from "../dom";
import { causeOf } from "./api";
import type { Bench } from "./bench";
import { marked } from "./marked";
import { onDrop, withFiles } from "./opening";
import { onChoosing, ruleOptions } from "./rule-list";

export class Toolbar {
  private readonly choice = element("select");
  private readonly picker = element("input", { type: "file", multiple: "", hidden: "" });
  private readonly pin = button("", () => this.bench.pin(this.bench.baseline ? undefined : this.bench.rules));
  private readonly commas = element("input", { type: "checkbox" });
  private readonly notice = element("div", { class: "notice", role: "status" });
  private readonly downloads = new Set<AbortController>();
  readonly root: HTMLElement;

  constructor(
    private readonly bench: Bench,
    share: () => Promise<Child[]>,
  ) {
    const download = (label: string, file: string): HTMLElement =>
      button(label, () => this.tell(this.download(file)), { "aria-label": `Download the ${label}` });
    this.root = element(
      "header",
      {},
      element("h1", { class: "brand" }, "wargauge"),
      element(
        "div",
        { class: "row" },
        labelled("Rules", this.choice),
        button("Open files…", () => this.picker.click(), {
          title: "A rule file, with any map, roster, table or script. Or drop them on the page.",
        }),
        this.picker,
        this.pin,
        button("Share", () => this.tell(share())),
      ),
      element(
        "div",
        { class: "row downloads" },
        element("span", {}, "Download"),
        download("rule file", "rules"),
        download("CSV", "csv"),
        download("report", "report"),
        element(
          "label",
          { title: "CSV for a spreadsheet that writes a half as 0,5" },
          this.commas,
          element("span", {}, "Decimal commas"),
        ),
      ),
      this.notice,
    );
    onChoosing(bench, this.choice, (rules) => bench.open(rules));
    this.commas.addEventListener("change", () => bench.useDecimalCommas(this.commas.checked));
    this.picker.addEventListener("change", () => {
      this.tell(this.openFiles([...(this.picker.files ?? [])]));
      this.picker.value = ""; // so that a file can be opened again once edited
    });
    onDrop((files) => this.tell(this.openFiles(files)));
  }

  // A notice was about the rules as they were.
  show(): void {
    const { rules, baseline } = this.bench;
    if (this.downloads.size === 0) fill(this.notice);
    const options = ruleOptions(this.bench);
    if (options.some((one, place) => !one.isEqualNode(this.choice.options[place] ?? null)))
      fill(this.choice, ...options);
    this.choice.selectedIndex = this.bench
      .choices()
      .findIndex((one) => one.rules.name === rules.name && one.rules.files === rules.files);
    this.pin.textContent = baseline ? "Unpin the baseline" : "Pin as baseline";
    this.pin.classList.toggle("primary", baseline !== undefined);
  }

  // What comes of it, or why nothing did.
  tell(outcome: Promise<Child[]>): void {
    outcome.then(
      (news) => fill(this.notice, ...news),
      (error) => this.warn(causeOf(error)),
    );
  }

  warn(message: string): void {
    fill(this.notice, element("p", { class: "mistake" }, ...marked(message)));
  }

  private async openFiles(picked: File[]): Promise<Child[]> {
    const { bench } = this;
    const files = await withFiles(bench.files, picked);
    const { offered = [] } = await bench.request("open", { rules: { files } });
    const own = bench.rules.files === bench.files ? bench.rules.name : undefined;
    bench.files = files;
    bench.opened = offered.map(({ name }) => name);
    // With no rule file among them, they are for the one that is open.
    const fresh = bench.opened.find((name) => picked.some((file) => file.name === name));
    const name = fresh ?? bench.opened.find((name) => name === own);
    if (name !== undefined)
      bench.open({ name, files, settings: name === own ? bench.lastingSettings() : {} });
    if (fresh !== undefined || picked.length === 0) return [];
    const names = picked.map(({ name }) => name);
    const example = /\.toml$/i.test(names[0] ?? "") ? `, as in map.file = "${names[0]}"` : "";
    return [
      `Opened ${names.join(", ")}, for a rule file that names ${names.length === 1 ? "it" : "them"}${example}.`,
    ];
  }

  private async download(file: string): Promise<Child[]> {
    const { rules, baseline, campaigns, decimalCommas } = this.bench;

    const stopper = new AbortController();
    this.downloads.add(stopper);
    fill(
      this.notice,
      "Making the file… ",
      button("Stop", () => this.downloads.forEach((one) => one.abort())),
    );
    try {
      const request = { rules, baseline, campaigns, file, decimal_commas: decimalCommas };
      const made = (await this.bench.request("download", request, stopper.signal)).file;
      if (made) save(made.name, made.text);
    } catch (error) {
      if (!stopper.signal.aborted) throw error;
    } finally {
      this.downloads.delete(stopper);
    }
    return [];
  }
}
