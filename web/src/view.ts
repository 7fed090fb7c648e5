import { Figure } from "./charts/figure";
import { button, element, fill, save, scrolling, table } from "./dom";
import { groundOf } from "./map/ground";
import { ShadedFigure } from "./map/shaded";
import type { Answer, Page, Section, TextFile } from "./page";
import { watchPrinting } from "./paper";
import { StoryView } from "./story/story";

function answer({ conclusion, evidence }: Answer): HTMLElement {
  return element(
    "div",
    { class: "answer" },
    conclusion && element("p", { class: "conclusion" }, conclusion),
    ...evidence.map((text) => element("p", {}, text)),
  );
}

function file({ name, text }: TextFile): HTMLElement {
  return element(
    "details",
    { class: "file" },
    element("summary", {}, name),
    button(`Save ${name}`, () => save(name, text)),
    scrolling(name, element("pre", {}, text)),
  );
}

function failure(text: string): HTMLElement {
  return element(
    "div",
    { class: "failure", role: "alert" },
    element("p", { class: "conclusion" }, "This campaign fails before its end."),
    element("pre", {}, text),
  );
}

class SectionView {
  private readonly before = element("div");
  private readonly charts = element("div", { class: "charts" });
  private readonly after = element("div");
  private readonly figures: Figure[] = [];
  private readonly maps: ShadedFigure[] = [];
  private story?: StoryView;
  readonly root = element("section", {}, this.before, this.charts, this.after);

  show(section: Section): void {
    this.root.classList.toggle("awaited", section.awaited ?? false);
    if (section.awaited) return;
    fill(
      this.before,
      section.heading && element("h2", {}, section.heading),
      section.failure && failure(section.failure),
      ...section.answers.map(answer),
    );
    this.showStory(section);
    this.showMaps(section);
    for (const spare of this.figures.splice(section.charts.length)) spare.root.remove();
    section.charts.forEach((chart, place) => {
      const figure = (this.figures[place] ??= new Figure());
      if (!figure.root.parentNode) this.charts.append(figure.root);
      figure.show(chart, section.charts);
    });
    fill(
      this.after,
      ...section.tables.flatMap(({ title, rows, note }) => [
        title && element("h3", {}, title),
        rows.length > 1 && element("div", { class: "cards" }, table(rows, title || section.heading)),
        note && element("p", {}, note),
      ]),
      section.verbatim && scrolling(section.heading, element("pre", {}, section.verbatim)),
      ...section.files.map(file),
    );
  }

  private showStory(section: Section): void {
    if (section.frames.length === 0) return this.story?.root.remove();
    this.story ??= new StoryView();
    if (!this.story.root.parentNode) this.before.after(this.story.root);
    this.story.show(section);
  }

  private showMaps({ maps, map }: Section): void {
    for (const spare of this.maps.splice(maps.length)) spare.root.remove();
    maps.forEach((shaded, place) => {
      const figure = (this.maps[place] ??= new ShadedFigure());
      if (!figure.root.parentNode) this.charts.insertBefore(figure.root, this.figures[0]?.root ?? null);
      figure.show(shaded, groundOf(map));
    });
  }
}

// Shows one page after another. Charts stay in place meanwhile, so that nothing jumps.
export class PageView {
  private readonly verdict = element("div", { class: "verdict" });
  private readonly notes = element("div");
  private sections = new Map<string, SectionView>();
  readonly root = element("div", { class: "page" }, this.verdict, this.notes);

  constructor() {
    watchPrinting();
  }

  show(page?: Page): void {
    this.root.dataset.title = page?.title ?? "";
    fill(this.verdict, ...(page?.verdict ?? []).map(answer));
    fill(this.notes, ...(page?.notes ?? []).map((note) => element("p", { class: "note" }, `Note: ${note}.`)));
    const shown = new Map<string, SectionView>();
    let last: Element = this.notes;
    for (const section of page?.sections ?? []) {
      const view = (!shown.has(section.heading) && this.sections.get(section.heading)) || new SectionView();
      shown.set(section.heading, view);
      if (last.nextSibling !== view.root) last.after(view.root);
      view.show(section);
      last = view.root;
    }
    while (last.nextSibling) last.nextSibling.remove();
    this.sections = shown;
  }
}
