// Can a clever player break the present rules? The search is long, so it waits to be asked.
import { element, labelled, onSubmit, option } from "../dom";
import type { Message } from "./api";
import type { Bench } from "./bench";
import { offer, preset } from "./options";
import { type Inputs, Panel, type Tab } from "./panel";

const INVITATION =
  "One player tries other strategies against the rest, and then the others adapt. A full search takes up to 20 times as long as Results does.";

export class TricksTab implements Tab {
  readonly name = "Tricks";
  readonly panel: Panel;
  private readonly player = element("select", { name: "player" });
  private readonly effort = element(
    "select",
    { name: "effort" },
    option("full", "a full search"),
    option("quick", "a quick look, a tenth as long"),
  );
  private readonly found = new Map<string, Message>(); // by question

  constructor(private readonly bench: Bench) {
    const form = element(
      "form",
      { class: "row" },
      labelled("For", this.player),
      labelled("With", this.effort),
      element("button", { class: "primary" }, "Look for tricks"),
    );
    onSubmit(form, () => this.search());
    form.addEventListener("change", () => this.refresh());
    this.panel = new Panel(bench.transport, form);
  }

  // An answer is shown only with the very question that it answers.
  refresh(): void {
    const seats = this.bench.parameters.flatMap(({ key, value }) => {
      const seat = /^player\.(\d+)\.name$/.exec(key)?.[1];
      return seat ? [option(seat, value || `seat ${seat}`)] : [];
    });
    offer(this.player, [option("", "all who may differ"), ...seats]);
    this.panel.clear(INVITATION);
    const found = this.found.get(JSON.stringify(this.request()));
    if (found) this.panel.show(found);
  }

  goStale(): void {
    this.panel.clear(INVITATION);
  }

  inputs(): Inputs {
    return { player: this.player.value, effort: this.effort.value };
  }

  restore({ player, effort }: Inputs): void {
    preset(this.player, player);
    this.effort.value = effort === "quick" ? effort : "full";
  }

  private request(): object {
    const quick = this.effort.value === "quick";
    return { rules: this.bench.rules, player: this.player.value, quick, unhurried: true };
  }

  private search(): void {
    const request = this.request();
    this.panel.clear("Searching…");
    this.panel.ask("exploit", request, (message) => {
      if (message.page) this.found.set(JSON.stringify(request), message);
    });
  }
}
