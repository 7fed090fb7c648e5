// What a visit begins with: a link, the work from before a reload, a served file, or the first choices. From then on,
// every change is kept.
import type { Answers } from "./answers";
import type { Bench } from "./bench";
import { History } from "./history";
import { Keeper, type Visit } from "./keeper";
import { type Shared, unpackLink } from "./link";
import type { TabRow } from "./tabs";
import type { Toolbar } from "./toolbar";
import type { Welcome } from "./welcome";
import { NO_WORK, type Work, isOnOffer, newDraft, withDraft } from "./work";

const LINK = "the opening of the link";

interface Parts {
  answers: Answers;
  side: TabRow;
  toolbar: Toolbar;
  welcome: Welcome;
}

// A link's rules stay apart from the user's own of the same name.
function withLink(work: Work, { rules, baseline, variants }: Shared): Work {
  const { name, files, settings } = rules;
  const same = work.drafts.find(
    (one) =>
      !isOnOffer(one) &&
      JSON.stringify([one.name, one.files, one.settings]) === JSON.stringify([name, files, settings]),
  );
  const draft = same ?? newDraft(work, `${name}, from the link`, { name, files, settings });
  return {
    ...withDraft(work, draft),
    baseline: baseline ?? work.baseline,
    variants: variants.length > 0 ? variants : work.variants,
  };
}

export class Visitor {
  private readonly keeper: Keeper;
  private link = "";
  private linked?: Work; // as the link left it
  private isLinkUnchecked = false;
  private isAtRisk = false;

  constructor(
    private readonly bench: Bench,
    private readonly parts: Parts,
  ) {
    this.keeper = new Keeper((cause) => {
      this.isAtRisk = cause !== undefined;
      parts.toolbar.showRisk(cause);
    });
  }

  async arrive(heldLink: string): Promise<void> {
    const { bench } = this;
    const [{ offered = [], served = [] }, latest] = await Promise.all([
      bench.request("offered", {}),
      this.keeper.latest(),
    ]);
    Object.assign(bench, { offered, served });
    const link = location.hash.slice(1) || heldLink;
    if (latest) this.takeUp(latest);
    else if (bench.work.current === "") bench.show({ ...bench.work, current: offered[0]?.name ?? "" });
    if (link !== "" && link !== this.link) this.follow(link);
    else if (!latest && served.length === 0 && bench.work.drafts.length === 0) await this.showWelcome();
    document.body.dataset.arrived = "";
    this.watch();
  }

  showWelcome(): Promise<void> {
    const { welcome } = this.parts;
    welcome.open();
    return this.keeper.others().then((visits) =>
      welcome.list(visits, {
        takeUp: (visit) => this.takeUp(visit),
        forget: (visit) => this.keeper.forget(visit),
      }),
    );
  }

  // Once the parameters are known.
  checkLink(): void {
    const { dormant } = this.bench;
    if (this.isLinkUnchecked && dormant.length > 0)
      this.parts.toolbar.warn(`The link sets ${dormant.join(", ")}, which these rules do not have.`);
    this.isLinkUnchecked = false;
  }

  private watch(): void {
    const { bench } = this;
    bench.listen(() => {
      // The address must not seem to hold rules that it does not. Back returns to them.
      if (location.hash && bench.work !== this.linked)
        history.pushState(null, "", location.href.replace(/#.*/, ""));
      this.save();
    });
    // These change what is chosen on a tab.
    for (const type of ["input", "change", "click"]) addEventListener(type, () => this.save());
    addEventListener("hashchange", () => {
      // Leaving a link that has only been looked at returns to what was there before it.
      if (location.hash) this.follow(location.hash.slice(1));
      else if (bench.history.past.at(-1)?.what === LINK && bench.work === this.linked)
        bench.show(bench.history.undo());
    });
    addEventListener("beforeunload", (event) => {
      if (this.isAtRisk && bench.history.past.length > 0) event.preventDefault();
    });
    this.save();
  }

  private save(): void {
    const { work, history, decimalCommas } = this.bench;
    const { answers, side, welcome } = this.parts;
    if (welcome.isOpen() && history.past.length === 0) return; // a reload shows it again
    this.keeper.save({
      work,
      past: history.past,
      future: history.future,
      tab: answers.row.current,
      side: side.current,
      inputs: answers.inputs(),
      decimalCommas,
      link: location.hash.slice(1) || this.link, // Share puts one there too
    });
  }

  private takeUp(visit: Visit): void {
    const { bench, parts } = this;
    this.keeper.begin(visit);
    this.link = visit.link;
    this.linked = visit.work;
    bench.history = new History(visit.past, visit.future);
    bench.decimalCommas = visit.decimalCommas;
    bench.show({ ...NO_WORK, ...visit.work });
    parts.answers.setAside(visit.inputs);
    parts.answers.row.select(visit.tab);
    parts.side.select(visit.side);
  }

  private follow(link: string): void {
    const { bench, parts } = this;
    const open = (shared?: Shared): string[] => {
      if (!shared) return [];
      const displaces =
        (shared.baseline && bench.work.baseline) ?? (shared.variants[0] && bench.work.variants[0]);
      this.link = link;
      this.linked = withLink(bench.work, shared);
      this.isLinkUnchecked = true;
      parts.welcome.close();
      bench.change(LINK, this.linked);
      parts.answers.setAside({
        ...parts.answers.inputs(),
        [bench.draft.id]: { [shared.tab]: shared.inputs },
      });
      parts.answers.row.select(shared.tab);
      this.save();
      return displaces
        ? ["The link's baseline or variants take the place of yours. Undo brings them back."]
        : [];
    };
    parts.toolbar.tell(unpackLink(link).then(open));
  }
}
