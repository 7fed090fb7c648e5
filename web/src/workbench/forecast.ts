// Who is likely to win from a pasted table of standings?
import { button, element, labelled, onSubmit } from "../dom";
import type { TextFile } from "../page";
import type { Bench } from "./bench";
import { type Inputs, Panel, type Tab } from "./panel";

const POSITION = "position.toml";

export class ForecastTab implements Tab {
  readonly name = "Forecast";
  readonly panel: Panel;
  private readonly table = element("textarea", {
    name: "standings",
    rows: "10",
    wrap: "off",
    spellcheck: "false",
  });
  private readonly played = element("input", { name: "played", type: "number", min: "0", max: "999" });
  private readonly headings = element("p", { class: "doc" });
  private readonly takeUp = button("Try changes from here", () => this.openPosition());
  private position?: TextFile;

  constructor(
    private readonly bench: Bench,
    private readonly open: (file: File) => void,
  ) {
    const form = element(
      "form",
      { class: "standings" },
      labelled("Standings, pasted from your spreadsheet", this.table),
      this.headings,
      element(
        "div",
        { class: "row" },
        labelled("Rounds played", this.played),
        element("button", { class: "primary" }, "Forecast"),
        this.takeUp,
      ),
    );
    onSubmit(form, () => this.ask());
    // An answer is shown only with the very table that it answers.
    form.addEventListener("input", () => this.clear());
    this.panel = new Panel(bench.transport, form);
  }

  refresh(): void {
    const names = this.bench.parameters.flatMap(({ key }) => /^player\.1\.start\.(.+)$/.exec(key)?.[1] ?? []);
    this.headings.textContent =
      names.length > 0
        ? `Head the column of names "player". These rules also take: ${names.join(", ")}.`
        : 'Head the column of names "player".';
    if (this.bench.isUnderWay() || this.table.value.trim()) this.ask();
    else this.clear();
  }

  goStale(): void {
    this.clear();
  }

  inputs(): Inputs {
    return { standings: this.table.value, played: this.played.value };
  }

  restore({ standings = "", played = "" }: Inputs): void {
    this.table.value = standings;
    this.played.value = played;
  }

  private clear(): void {
    this.takeUp.hidden = true;
    this.panel.clear("Paste the standings, and press Forecast.");
  }

  private ask(): void {
    const rounds_played = this.played.value === "" ? undefined : Number(this.played.value);
    this.takeUp.hidden = true;
    this.panel.clear("Playing…");
    this.panel.ask(
      "forecast",
      { rules: this.bench.rules, standings: this.table.value, rounds_played },
      ({ files }) => {
        this.position = files?.find(({ name }) => name === POSITION);
        this.takeUp.hidden = !this.position;
      },
    );
  }

  private openPosition(): void {
    if (this.position) this.open(new File([this.position.text], POSITION));
  }
}
