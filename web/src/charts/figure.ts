import { plot } from "@observablehq/plot";
import { element, fill, table } from "../dom";
import type { Chart } from "../page";
import { bars, intervals } from "./bars";
import { heat, heatKey } from "./heat";
import { curves, fan } from "./lines";
import { legend } from "./series";

const KINDS = { fan, curves, bars, intervals, heat };

function numbers(chart: Chart): string[][] {
  const rows = [
    ["", chart.rows, chart.x, chart.unit, "meaning"],
    ...chart.marks.map((mark) => [
      mark.series,
      String(mark.row ?? ""),
      String(mark.x),
      mark.text,
      (chart.kind === "intervals" && mark.label) || "",
    ]),
  ];
  return rows.map((row) => row.filter((_, column) => rows.slice(1).some((other) => other[column])));
}

// Charts are drawn one to a frame, so that words come first and a slider stays smooth.
const waiting = new Set<Figure>();

function drawNext(): void {
  const [next] = waiting;
  if (!next) return;
  waiting.delete(next);
  next.draw();
  if (waiting.size > 0) requestAnimationFrame(() => setTimeout(drawNext));
}

// A chart with its title, key and numbers. It is drawn again when its width or its data change.
export class Figure {
  readonly root = element("figure");
  private readonly caption = element("figcaption");
  private readonly picture = element("div", { class: "picture", role: "img" });
  private readonly table = element("div");
  private readonly details = element("details", {}, element("summary", {}, "Numbers"), this.table);
  private chart?: Chart;
  private width = 0;

  constructor() {
    fill(this.root, this.caption, this.picture, this.details);
    this.details.addEventListener("toggle", () => this.list());
    new ResizeObserver(() => {
      if (this.picture.clientWidth !== this.width) this.schedule();
    }).observe(this.picture);
  }

  show(chart: Chart): void {
    this.chart = chart;
    this.root.className = chart.kind;
    this.picture.setAttribute("aria-label", `Chart: ${chart.title}. Its numbers follow.`);
    fill(
      this.caption,
      element("h3", {}, chart.title),
      chart.caption && element("p", {}, chart.caption),
      chart.kind === "heat" ? heatKey(chart) : legend(chart),
    );
    this.list();
    this.schedule();
  }

  draw(): void {
    this.root.removeAttribute("aria-busy");
    this.width = this.picture.clientWidth;
    if (this.chart && this.width > 0)
      fill(this.picture, plot({ ...KINDS[this.chart.kind](this.chart, this.width), width: this.width }));
  }

  private schedule(): void {
    this.root.setAttribute("aria-busy", "true");
    if (waiting.size === 0) requestAnimationFrame(() => setTimeout(drawNext));
    waiting.add(this);
  }

  private list(): void {
    if (this.chart && this.details.open) fill(this.table, table(numbers(this.chart), this.chart.title));
  }
}
