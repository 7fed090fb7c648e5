import { button, element, fill, labelled, option, save } from "../dom";
import { Line, type Message } from "./api";
import type { Bench } from "./bench";
import { marked } from "./marked";

const MOST_BYTES = 1 << 20;
const OPENED = "\n"; // stands for the file that was opened, since no name has it

// A long path would hide the file's name.
function shortened(name: string): string {
  return /\.(toml|lua)$/i.test(name) && name.length > 20 ? name.replace(/^.*\//, "…/") : name;
}

export class Toolbar {
  private readonly choice = element("select");
  private readonly picker = element("input", { type: "file", accept: ".toml,.lua,.txt", hidden: "" });
  private readonly pin = button("", () => this.bench.pin(this.bench.baseline ? undefined : this.bench.rules));
  private readonly notice = element("div", { class: "notice", role: "status" });
  private opened?: [string, string];
  readonly root: HTMLElement;

  constructor(private readonly bench: Bench) {
    const download = (label: string, file: string): HTMLElement =>
      button(label, () => this.download(file), { "aria-label": `Download the ${label}` });
    this.root = element(
      "header",
      {},
      element("h1", { class: "brand" }, "wargauge"),
      element(
        "div",
        { class: "row" },
        labelled("Rules", this.choice),
        button("Open a file…", () => this.picker.click()),
        this.picker,
        this.pin,
      ),
      element(
        "div",
        { class: "row downloads" },
        element("span", {}, "Download"),
        download("rule file", "rules"),
        download("CSV", "csv"),
        download("report", "report"),
      ),
      this.notice,
    );
    this.choice.addEventListener("change", () => {
      if (this.opened && this.choice.value === OPENED) bench.open(...this.opened);
      else bench.open(this.choice.value);
    });
    this.picker.addEventListener("change", () => void this.openFile());
    new Line().ask("offered", {}, (message) => this.hear(message));
  }

  show(): void {
    this.notice.querySelector(".mistake")?.remove();
    this.pin.textContent = this.bench.baseline ? "Unpin the baseline" : "Pin as baseline";
    this.pin.classList.toggle("primary", this.bench.baseline !== undefined);
  }

  private hear({ offered, file, mistakes }: Message): void {
    if (offered) {
      fill(
        this.choice,
        ...offered.map(({ name, description }) =>
          element("option", { value: name, title: description || name }, shortened(name)),
        ),
      );
      this.bench.open(this.choice.value);
    }
    if (file) {
      save(file.name, file.text);
      fill(this.notice);
    }
    if (mistakes) this.warn(mistakes.map(({ message }) => message).join("\n"));
  }

  private warn(message: string): void {
    fill(this.notice, element("p", { class: "mistake" }, ...marked(message)));
  }

  private async openFile(): Promise<void> {
    const file = this.picker.files?.[0];
    if (!file) return;
    try {
      if (file.size > MOST_BYTES) throw new Error("it is over the limit of 1 MB");
      const bytes = await file.arrayBuffer();
      this.opened = [file.name, new TextDecoder("utf-8", { fatal: true }).decode(bytes)];
    } catch (error) {
      const cause =
        error instanceof TypeError ? "it is not UTF-8 text. Save it as that" : (error as Error).message;
      return this.warn(`${file.name} cannot be opened: ${cause}.`);
    } finally {
      this.picker.value = ""; // so that it can be opened again once edited
    }
    fill(this.notice);
    [...this.choice.options].find(({ value }) => value === OPENED)?.remove();
    this.choice.prepend(option(OPENED, file.name));
    this.choice.value = OPENED;
    this.bench.open(...this.opened);
  }

  private download(file: string): void {
    const { rules, baseline, campaigns } = this.bench;
    fill(this.notice, "Making the file…");
    new Line().ask("download", { rules, baseline, campaigns, file }, (message) => this.hear(message));
  }
}
