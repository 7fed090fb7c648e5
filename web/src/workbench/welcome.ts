// The first choices, and the work of earlier visits.
import { button, element, fill } from "../dom";
import type { Page } from "../page";
import type { Offer } from "./api";
import type { Bench } from "./bench";
import type { Visit } from "./keeper";
import { summaryOf } from "./work";

const EXAMPLE = "hott";
const STARTER = "recipe/league";

interface Choices {
  onExample(id: string): void;
  onOwn(name: string): void; // of the recipe to start from
  onOpen(): void;
}

interface VisitChoices {
  takeUp(visit: Visit): void;
  forget(visit: Visit): Promise<void>;
}

function isRecipe({ name }: Offer): boolean {
  return name.split("/")[0] === "recipe";
}

export class Welcome {
  private readonly cards = element("div", { class: "choices" });
  private readonly visits = element("div", { class: "visits" });
  private readonly teaser = element("div", { class: "teaser" });
  private readonly heading = element(
    "h2",
    { tabindex: "-1" },
    "Is your campaign fair? Find out before your club plays it.",
  );
  readonly root = element(
    "section",
    { class: "welcome", "aria-label": "Start", hidden: "" },
    this.heading,
    element(
      "p",
      { class: "lead" },
      "wargauge plays it thousands of times over, and says whether losses spiral, leaders snowball or players drop out. Nothing that you write or open leaves this computer.",
    ),
    this.cards,
    this.visits,
  );

  constructor(
    private readonly bench: Bench,
    private readonly choices: Choices,
  ) {}

  isOpen(): boolean {
    return !this.root.hidden;
  }

  open(): void {
    const { choices } = this;
    const { offered } = this.bench;
    const example = this.example();
    const card = (label: string, choose: () => void, words: string, ...more: HTMLElement[]): HTMLElement =>
      element(
        "div",
        { class: "choice" },
        button(label, choose, { class: "primary" }),
        element("p", {}, words),
        ...more,
      );
    fill(
      this.cards,
      card(
        "Try an example",
        this.closing(() => choices.onExample(example?.name ?? "")),
        `${example?.description ?? ""} Move its sliders, and watch the verdict change.`,
        this.teaser,
        this.others(
          "Other examples",
          offered.filter((offer) => offer !== example),
          (name) => choices.onExample(name),
        ),
      ),
      offered.some(({ name }) => name === STARTER) &&
        card(
          "Start my own campaign",
          this.closing(() => choices.onOwn(STARTER)),
          "Begin with a plain league, and fill in forms: who plays, what a win earns, and who comes first. Formulas are a spreadsheet's.",
          this.others(
            "Begin with another kind",
            offered.filter((offer) => isRecipe(offer) && offer.name !== STARTER),
            (name) => choices.onOwn(name),
          ),
        ),
      card(
        "Open a file",
        () => choices.onOpen(),
        "A rule file or a script, with any map, roster or table that it names. You can also drop them on this page.",
      ),
    );
    this.root.hidden = false;
  }

  close(): void {
    this.root.hidden = true;
  }

  // The first example plays while the choice is being made.
  tease({ verdict: [first] }: Page): void {
    const { draft } = this.bench;
    const isExample = draft.id === this.example()?.name && Object.keys(draft.settings).length === 0;
    if (isExample && first) fill(this.teaser, element("b", {}, first.conclusion), " ", first.evidence[0]);
  }

  list(visits: Visit[], choices: VisitChoices): void {
    const row = (words: string, ...buttons: HTMLElement[]): HTMLElement =>
      element("li", {}, element("span", {}, words), ...buttons);
    const earlier = visits.map((visit) => {
      const time = new Date(visit.saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const forget = button("Forget", () => {
        if (forget.textContent === "Forget") return fill(forget, "Forget it for good");
        void choices.forget(visit).then(() => forget.parentElement?.remove());
      });
      return row(
        `${time}: ${summaryOf(visit.work)}`,
        button(
          "Carry on",
          this.closing(() => choices.takeUp(visit)),
        ),
        forget,
      );
    });
    const present = summaryOf(this.bench.work);
    const rows = [
      ...(present
        ? [
            row(
              `Now: ${present}`,
              button("Go back to it", () => this.close()),
            ),
          ]
        : []),
      ...earlier,
    ];
    fill(
      this.visits,
      ...(rows.length > 0
        ? [element("h3", {}, "Your work, kept in this browser"), element("ul", {}, ...rows)]
        : []),
    );
  }

  private example(): Offer | undefined {
    const { offered } = this.bench;
    return offered.find(({ name }) => name === EXAMPLE) ?? offered[0];
  }

  private closing(choose: () => void): () => void {
    return () => {
      this.close();
      choose();
    };
  }

  private others(summary: string, offers: Offer[], choose: (name: string) => void): HTMLElement {
    const items = offers.map(({ name, description }) =>
      element(
        "li",
        {},
        button(
          description || name,
          this.closing(() => choose(name)),
        ),
        element("code", {}, name),
      ),
    );
    return element("details", {}, element("summary", {}, summary), element("ul", {}, ...items));
  }
}
