import { type Child, button, element, fill, labelled } from "../dom";
import { causeOf } from "./api";
import type { Bench } from "./bench";
import { type Download, download } from "./download";
import { marked } from "./marked";
import { onDrop, openFiles } from "./opening";
import { ruleOptions } from "./rule-list";
import { type Work, labelFor, ownLabel } from "./work";

interface Actions {
  share(): Promise<Child[]>;
  onOpened(): void;
  onHome(): void;
}

// Other boxes, such as a search, keep the browser's own undo.
function isUndoKey({ ctrlKey, metaKey, altKey, key, target }: KeyboardEvent): boolean {
  const hasOwnUndo =
    target instanceof HTMLElement && target.matches("input:not(.control *, .forms *), .renaming");
  return (ctrlKey || metaKey) && !altKey && /^[zy]$/i.test(key) && !hasOwnUndo;
}

export class Toolbar {
  private readonly choice = element("select");
  private readonly picker = element("input", { type: "file", multiple: "", hidden: "" });
  private readonly undo = button("↶ Undo", () => this.bench.show(this.bench.history.undo()), {
    "aria-label": "Undo",
  });
  private readonly redo = button("↷ Redo", () => this.bench.show(this.bench.history.redo()), {
    "aria-label": "Redo",
  });
  private readonly pin = button("", () => this.togglePin());
  private readonly baseline = element("p", { class: "baseline" });
  private readonly commas = element("input", { type: "checkbox" });
  private readonly notice = element("div", { class: "notice", role: "status" });
  private readonly risk = element("p", { class: "mistake risk" });
  private readonly downloads = new Set<AbortController>();
  private shown?: Work;
  readonly root: HTMLElement;

  constructor(
    private readonly bench: Bench,
    actions: Actions,
  ) {
    const fetching = (label: string, file: Download): HTMLElement =>
      button(label, () => this.tell(this.download(file)), { "aria-label": `Download the ${label}` });
    this.root = element(
      "header",
      {},
      element(
        "h1",
        { class: "brand" },
        button("wargauge", () => actions.onHome(), { title: "Back to the first choices" }),
      ),
      element(
        "div",
        { class: "row" },
        labelled("Rules", this.choice),
        button("New…", () => actions.onHome()),
        button("Open…", () => this.pickFiles(), {
          title: "A rule file, with any map, roster, table or script. Or drop them on the page.",
        }),
        this.picker,
        element("span", { class: "pair" }, this.undo, this.redo),
        this.pin,
        button("Share", () => this.tell(actions.share())),
      ),
      this.baseline,
      element(
        "div",
        { class: "row downloads" },
        element("span", {}, "Download"),
        element(
          "span",
          { class: "pair" },
          fetching("rule file", "source"),
          fetching("CSV", "csv"),
          fetching("report", "report"),
        ),
        element(
          "label",
          { title: "CSV for a spreadsheet that writes a half as 0,5" },
          this.commas,
          element("span", {}, "Decimal commas"),
        ),
      ),
      this.notice,
      this.risk,
    );
    const open = (files: File[]): void =>
      this.tell(openFiles(bench, files).then((news) => (actions.onOpened(), news)));
    this.choice.addEventListener("change", () => bench.choose(this.choice.value));
    this.commas.addEventListener("input", () => bench.useDecimalCommas(this.commas.checked));
    this.picker.addEventListener("change", () => {
      open([...(this.picker.files ?? [])]);
      this.picker.value = ""; // so that a file can be opened again once edited
    });
    onDrop(open);
    addEventListener("keydown", (event) => {
      if (!isUndoKey(event)) return;
      event.preventDefault();
      (event.shiftKey || event.key.toLowerCase() === "y" ? this.redo : this.undo).click();
    });
    bench.listen(() => this.show());
  }

  pickFiles(): void {
    this.picker.click();
  }

  // What comes of it, or why nothing did.
  tell(outcome: Promise<Child[]>): void {
    outcome.then(
      (news) => news.length > 0 && fill(this.notice, ...news),
      (error) => this.warn(causeOf(error)),
    );
  }

  warn(message: string): void {
    fill(this.notice, element("p", { class: "mistake" }, ...marked(message)));
  }

  showRisk(cause?: string): void {
    fill(
      this.risk,
      cause && `This browser is not keeping your work (${cause}). Download the rule file before you leave.`,
    );
  }

  // A notice was about the work as it was.
  private show(): void {
    const { work, history, decimalCommas } = this.bench;
    if (this.downloads.size === 0 && work !== this.shown) fill(this.notice);
    this.shown = work;
    const options = ruleOptions(this.bench);
    if (
      options.length !== this.choice.length ||
      options.some((one, place) => !one.isEqualNode(this.choice.options[place] ?? null))
    )
      fill(this.choice, ...options);
    this.choice.value = work.current;
    this.commas.checked = decimalCommas;
    for (const [control, verb, step] of [
      [this.undo, "Undo", history.past.at(-1)],
      [this.redo, "Redo", history.future.at(-1)],
    ] as const) {
      control.setAttribute("aria-disabled", String(!step));
      control.title = step ? `${verb} ${step.what}` : `Nothing to ${verb.toLowerCase()}`;
    }
    this.pin.textContent = work.baseline ? "Unpin the baseline" : "Pin as baseline";
    this.pin.classList.toggle("primary", work.baseline !== undefined);
    fill(
      this.baseline,
      ...(work.baseline
        ? ["Baseline: ", element("b", {}, work.baseline.label || labelFor(work.baseline))]
        : []),
    );
  }

  private togglePin(): void {
    const { work, rules, draft } = this.bench;
    if (work.baseline) this.bench.change("the unpinning", { ...work, baseline: undefined });
    else
      this.bench.change("the pinning", {
        ...work,
        baseline: { ...rules, label: labelFor({ ...rules, label: ownLabel(draft) }) },
      });
  }

  private async download(file: Download): Promise<Child[]> {
    const stopper = new AbortController();
    this.downloads.add(stopper);
    fill(
      this.notice,
      file === "source" ? "Making the file… " : "Playing all the campaigns, for the final figures… ",
      button("Stop", () => this.downloads.forEach((one) => one.abort())),
    );
    try {
      return await download(this.bench, file, stopper.signal);
    } catch (error) {
      if (!stopper.signal.aborted) throw error;
      return [];
    } finally {
      this.downloads.delete(stopper);
      if (this.downloads.size === 0) fill(this.notice);
    }
  }
}
