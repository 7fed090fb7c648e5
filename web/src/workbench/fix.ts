import { button, element, fill, onSubmit } from "../dom";
import type { Message } from "./api";
import type { Bench } from "./bench";
import { GoalRow } from "./goal";
import { inOrder } from "./options";
import { type Inputs, Panel, type Tab } from "./panel";

// An answer holds only for what was asked.
interface Found {
  question: string;
  message: Message;
  afterwards?: string; // the question as it stood once the change was made
}

export class FixTab implements Tab {
  readonly name = "Fix";
  readonly panel: Panel;
  private readonly goalList = element("div");
  private readonly keyList = element("div", { class: "keys" });
  private readonly add = button("Add a goal", () => this.addGoal());
  private readonly find = element("button", { class: "primary" }, "Find the smallest fix");
  private readonly apply = button("Make this change", () => this.makeChange(), { class: "primary" });
  private readonly caveat = element("p", { class: "caveat printed", role: "status" });
  private readonly goals = new Set<GoalRow>();
  private readonly found = new Map<string, Found>(); // by draft
  private ticked = new Map<string, boolean>();
  private sought?: string; // the question that is being worked on

  constructor(private readonly bench: Bench) {
    const form = element(
      "form",
      {},
      element("fieldset", {}, element("legend", {}, "What you want"), this.goalList, this.add),
      element("fieldset", {}, element("legend", {}, "What may change, up to three at once"), this.keyList),
      element("div", { class: "row" }, this.find, this.apply),
    );
    onSubmit(form, () => this.search());
    for (const type of ["input", "click"]) form.addEventListener(type, () => this.mark());
    this.panel = new Panel(bench.transport, form, this.caveat);
  }

  refresh(): void {
    if (this.goals.size === 0) this.addGoal();
    for (const goal of this.goals) goal.list();
    const rules = this.bench.parameters.filter(
      ({ varies, inactive, assumed, key }) =>
        varies && !inactive && !assumed && !/^(measure\.|player\.|start\.|mix\.|carry_over$)/.test(key),
    );
    const boxes = inOrder(rules).map(({ key, label, main, rule, doc }) => {
      const box = element("input", { type: "checkbox", value: key, "aria-label": `${label} (${key})` });
      box.checked = this.ticked.get(key) ?? (main && (rule || key.startsWith("custom.")));
      box.addEventListener("input", () => this.ticked.set(key, box.checked));
      return element("label", { title: doc }, box, element("span", {}, label, " ", element("code", {}, key)));
    });
    fill(this.keyList, ...boxes);
    this.panel.clear("");
    const found = this.found.get(this.bench.draft.id);
    if (found) this.panel.show(found.message);
    this.mark();
  }

  goStale(): void {
    this.panel.halt();
    this.mark();
  }

  suggest(): void {
    for (const goal of this.goals) goal.suggest();
  }

  inputs(): Inputs {
    const keysThatAre = (wanted: boolean): string[] =>
      [...this.ticked].filter(([, is]) => is === wanted).map(([key]) => key);
    return {
      goals: [...this.goals].map((goal) => goal.inputs()).join("\n"),
      vary: keysThatAre(true).join("\n"),
      fixed: keysThatAre(false).join("\n"),
    };
  }

  // With no `fixed`, all that is not to vary is.
  restore({ goals = "", vary = "", fixed }: Inputs): void {
    this.goals.clear();
    fill(this.goalList);
    for (const inputs of goals.split("\n", 10).filter(Boolean)) this.addGoal().restore(inputs);
    const others = fixed?.split("\n") ?? (vary === "" ? [] : this.bench.parameters.map(({ key }) => key));
    this.ticked = new Map([
      ...others.filter(Boolean).map((key) => [key, false] as const),
      ...vary
        .split("\n")
        .filter(Boolean)
        .map((key) => [key, true] as const),
    ]);
  }

  private request(): object {
    return {
      rules: this.bench.rules,
      vary: [...this.keyList.querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value),
      goals: [...this.goals].map((goal) => goal.text()),
    };
  }

  // Whether the answer on show is still to this question.
  private mark(): void {
    const found = this.found.get(this.bench.draft.id);
    const question = found || this.sought ? JSON.stringify(this.request()) : "";
    if (this.sought !== undefined && this.sought !== question && this.panel.isAtWork())
      this.panel.clear("The question has changed, so the search has stopped.");
    const isStale = found !== undefined && found.question !== question;
    this.apply.hidden = Object.keys(found?.message.edit ?? {}).length === 0;
    this.apply.disabled = isStale;
    this.panel.root.classList.toggle("outdated", isStale);
    fill(
      this.caveat,
      isStale &&
        (found.afterwards === question
          ? "The change is made. Results has the new figures. The answer below is for the rules as they were."
          : "Out of date: the goals, the ticks or the rules have changed since this was found. Search again, or change them back."),
    );
  }

  private makeChange(): void {
    const found = this.found.get(this.bench.draft.id);
    if (found?.question !== JSON.stringify(this.request())) return this.mark();
    this.find.focus();
    this.bench.set(found.message.edit ?? {});
    found.afterwards = JSON.stringify(this.request());
    this.mark();
  }

  private addGoal(): GoalRow {
    const goal = new GoalRow(this.bench, () => {
      this.goals.delete(goal);
      goal.root.remove();
      this.add.focus();
    });
    this.goals.add(goal);
    this.goalList.append(goal.root);
    return goal;
  }

  private search(): void {
    const { id } = this.bench.draft;
    const question = (this.sought = JSON.stringify(this.request()));
    this.found.delete(id);
    this.panel.clear("Searching…");
    this.panel.ask("tune", this.request(), (message) => {
      if (!message.page) return;
      this.sought = undefined;
      this.found.set(id, { question, message });
      this.mark();
      this.panel.root.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
    });
    this.mark();
  }
}
