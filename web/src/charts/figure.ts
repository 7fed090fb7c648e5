import { plot } from "@observablehq/plot";
import { element, fill, table } from "../dom";
import type { Chart, Mark } from "../page";
import { bars, intervals } from "./bars";
import { heat, heatKey } from "./heat";
import { curves, fan } from "./lines";
import { marksOf } from "./scales";
import { legend } from "./series";
import { nameOf } from "./text";
import { Tip } from "./tip";

const KINDS = { fan, curves, bars, intervals, heat };

function numbers(chart: Chart): string[][] {
  const rows = [
    ["", chart.rows, chart.x, chart.unit, "meaning"],
    ...marksOf(chart).map((mark) => [
      mark.series,
      nameOf(mark.row ?? ""),
      nameOf(mark.x),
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

const figures = new WeakMap<Element, Figure>();

// For a printer, which does not wait.
export function drawAllNow(zoom: number): void {
  for (const root of document.querySelectorAll("figure")) figures.get(root)?.draw(zoom);
}

// A chart with its title, key and numbers. It is drawn again when its width or its data change.
export class Figure {
  readonly root = element("figure");
  private readonly caption = element("figcaption");
  private readonly picture = element("div", { class: "picture", role: "img", tabindex: "-1" });
  private readonly tip = new Tip(this.picture);
  private readonly table = element("div");
  private readonly details = element("details", {}, element("summary", {}, "Numbers"), this.table);
  private chart?: Chart;
  private peers: Mark[] = [];
  private width = 0;

  constructor() {
    figures.set(this.root, this);
    fill(this.root, this.caption, this.picture, this.details);
    this.details.addEventListener("toggle", () => this.list());
    new ResizeObserver(() => {
      if (this.picture.clientWidth !== this.width) this.schedule();
    }).observe(this.picture);
  }

  // It shares its scale with any of the `neighbours` that name the same one.
  show(chart: Chart, neighbours: Chart[] = []): void {
    this.chart = chart;
    const others = neighbours.filter(
      (other) => other !== chart && chart.scale && other.scale === chart.scale,
    );
    this.peers = [chart, ...others].flatMap(marksOf);
    this.root.className = chart.kind;
    this.picture.setAttribute("aria-label", `Chart: ${chart.title}. Its numbers follow.`);
    fill(
      this.caption,
      element("h3", {}, chart.title),
      chart.caption && element("p", {}, chart.caption),
      chart.kind === "heat" ? heatKey(chart, this.peers) : legend(chart),
    );
    this.list();
    this.schedule();
  }

  // With a zoom below 1 it is drawn wider than its box, and shrinks to fit.
  draw(zoom = 1): void {
    this.root.removeAttribute("aria-busy");
    this.width = this.picture.clientWidth;
    const { chart, peers } = this;
    const width = this.width / zoom;
    if (!chart || width === 0) return;
    const drawn = plot({ width, ...KINDS[chart.kind]({ chart, width, peers }) });
    this.tip.follow(chart, drawn);
    fill(this.picture, drawn, this.tip.root);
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
