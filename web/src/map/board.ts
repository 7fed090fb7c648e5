// A map on the page: it fits its place, can be enlarged, and says what is under the pointer.
import { type Child, button, element, fill, table } from "../dom";
import type { Ground } from "./ground";
import { path, shape } from "./svg";

export interface Picture {
  ground: Ground;
  name: string;
  paint(pixels: number): Child[]; // for territories that are so wide
  heading: string[];
  describe(territory: number): string[]; // a cell for each heading
}

// In pixels, of a territory's width.
export const READABLE = 36;
const WIDEST = 104;
const TALLEST_MAP = 560;

// A page is laid out for paper, and back again, with no frame between for a ResizeObserver to hear of it.
const redraws = new WeakMap<Element, () => void>();
const LEAST_LETTER = 8; // pixels, for a name to be read

function redrawAll(): void {
  for (const root of document.querySelectorAll(".board")) redraws.get(root)?.();
}

export class Board {
  private readonly drawing = shape("svg", { class: "drawing", role: "img" });
  private readonly pointed = path("", "pointed");
  private readonly window = element("div", { class: "window", tabindex: "0", role: "group" }, this.drawing);
  private readonly reading = element("p", { class: "reading" });
  private readonly zoomer = button("Enlarge", () => this.zoom());
  private readonly table = element("div");
  readonly details = element("details", {}, element("summary", {}, "Territories"), this.table);
  readonly root = element(
    "div",
    { class: "board" },
    this.window,
    element("div", { class: "under" }, this.reading, this.zoomer),
  );
  private picture?: Picture;
  private territory = -1;
  private isEnlarged = false;
  private width = 0;

  constructor() {
    this.details.addEventListener("toggle", () => this.list());
    for (const kind of ["pointermove", "pointerdown"] as const)
      this.drawing.addEventListener(kind, (event) => this.point(event));
    redraws.set(this.root, () => this.draw());
    for (const kind of ["beforeprint", "afterprint"]) addEventListener(kind, redrawAll);
    new ResizeObserver(() => {
      if (this.root.clientWidth !== this.width) requestAnimationFrame(() => this.draw());
    }).observe(this.root);
  }

  show(picture: Picture): void {
    if (picture.ground !== this.picture?.ground) [this.territory, this.isEnlarged] = [-1, false];
    this.picture = picture;
    this.window.setAttribute("aria-label", picture.name);
    this.drawing.setAttribute("aria-label", `${picture.name}. A table of its territories follows.`);
    this.draw();
    this.list();
  }

  private draw(): void {
    this.width = this.root.clientWidth;
    if (!this.picture || this.width === 0) return;
    const [, , across, down] = this.picture.ground.box;
    const most = Math.min(WIDEST, (100 * TALLEST_MAP) / down);
    const fitted = Math.min(most, (100 * this.width) / across);
    const { ground } = this.picture;
    const legible = (100 * LEAST_LETTER) / Math.min(...ground.all.map((one) => ground.letterSize(one)));
    const enlarged = Math.max(2 * READABLE, 1.25 * legible, fitted);
    this.zoomer.hidden = fitted > Math.max(1.5 * READABLE, legible);
    this.isEnlarged &&= !this.zoomer.hidden;
    this.zoomer.textContent = this.isEnlarged ? "Fit" : "Enlarge";
    this.window.classList.toggle("enlarged", this.isEnlarged);
    this.drawing.setAttribute("viewBox", this.picture.ground.box.join(" "));
    this.drawing.style.width = `${((this.isEnlarged ? enlarged : most) * across) / 100}px`;
    fill(this.drawing, ...this.picture.paint(this.isEnlarged ? enlarged : fitted), this.pointed);
    this.read();
  }

  // About the territory that was last pointed at.
  private zoom(): void {
    this.isEnlarged = !this.isEnlarged;
    this.draw();
    const [whole, part] = [this.drawing, this.territory < 0 ? this.drawing : this.pointed].map((one) =>
      one.getBoundingClientRect(),
    );
    if (!whole || !part) return;
    this.window.scrollTo(
      part.left - whole.left + (part.width - this.window.clientWidth) / 2,
      part.top - whole.top + (part.height - this.window.clientHeight) / 2,
    );
  }

  private point({ clientX, clientY }: PointerEvent): void {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.drawing.getScreenCTM()?.inverse());
    this.territory = this.picture?.ground.find([x, y]) ?? -1;
    this.read();
  }

  private read(): void {
    const { picture, territory } = this;
    const isPointing = picture && territory >= 0;
    this.pointed.setAttribute("d", isPointing ? picture.ground.outlines([territory]) : "");
    if (!isPointing) return fill(this.reading, "Point at a territory, or touch it, to read it.");
    const facts = picture.describe(territory).filter(Boolean);
    fill(
      this.reading,
      element("strong", {}, picture.ground.name(territory)),
      facts.length > 0 && `: ${facts.join(". ")}.`,
    );
  }

  private list(): void {
    const { picture } = this;
    if (!picture || !this.details.open) return;
    const rows = picture.ground.all.map((one) => [picture.ground.name(one), ...picture.describe(one)]);
    fill(this.table, table([["territory", ...picture.heading], ...rows], picture.name));
  }
}
