// What is under the pointer, in words. It stays inside its chart's box, however narrow that is.
import * as Plot from "@observablehq/plot";
import { element, fill } from "../dom";
import type { Chart, Mark } from "../page";
import { nameOf } from "./text";

// A ring about the nearest mark, which becomes the value of the plot.
export function pointed(marks: Mark[], facet?: string): Plot.Markish {
  return Plot.dot(marks, Plot.pointer({ x: "x", y: "value", fx: facet, r: 6 }));
}

function describe(chart: Chart, mark: Mark): string[] {
  if (chart.kind === "intervals") return [nameOf(mark.x), mark.label ?? ""];
  const row = mark.row === undefined ? "" : `${chart.rows} ${nameOf(mark.row)}`.trim();
  return [mark.series, row, `${chart.x} ${nameOf(mark.x)}`];
}

export class Tip {
  readonly root = element("div", { class: "tip", hidden: "" });
  private pointer = { x: 0, y: 0 };

  constructor(private readonly picture: HTMLElement) {
    const follow = ({ clientX, clientY }: PointerEvent): void => {
      const box = picture.getBoundingClientRect();
      this.pointer = { x: clientX - box.left, y: clientY - box.top };
      this.place();
    };
    picture.addEventListener("pointerenter", follow, { capture: true });
    picture.addEventListener("pointermove", follow, { capture: true });
    // Plot would hold on to a mark that is clicked.
    picture.addEventListener("pointerdown", (event) => event.stopPropagation(), { capture: true });
    // A finger does not leave, so its tip stays until it touches something else.
    picture.addEventListener("focusout", () => this.hide());
  }

  follow(chart: Chart, plot: Element & { value?: unknown }): void {
    this.hide();
    plot.addEventListener("input", (event) => {
      event.stopPropagation();
      const mark = plot.value as Mark | null;
      if (!mark) return this.hide();
      const lines = describe(chart, mark).map((line) => line && element("div", {}, line));
      fill(this.root, ...lines, element("strong", {}, mark.text));
      this.root.hidden = false;
      this.place();
    });
  }

  private hide(): void {
    this.root.hidden = true;
  }

  // Above the pointer, clear of a finger; or below it, at the top of the screen or of its card.
  private place(): void {
    if (this.root.hidden) return;
    const { offsetWidth: width, offsetHeight: height, style } = this.root;
    const { x, y } = this.pointer;
    const above = y - height - 16;
    style.left = `${Math.max(0, Math.min(x - width / 2, this.picture.clientWidth - width))}px`;
    const ceiling = Math.max(0, this.picture.parentElement?.getBoundingClientRect().top ?? 0);
    style.top = `${this.picture.getBoundingClientRect().top + above < ceiling ? y + 24 : above}px`;
  }
}
