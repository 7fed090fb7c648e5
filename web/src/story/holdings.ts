// A small chart for each player, all on one scale: holdings by round, over a strip of wins and losses. They
// stretch to any width without being drawn again.
import { element, fill } from "../dom";
import { toDigits } from "../figures";
import { icon, path, shape } from "../map/svg";
import type { Frame, Guide, Spell } from "../page";
import { entry } from "./key";
import { coloured, swatch } from "./seats";

const MOST_BARS = 40; // in a strip. With more rounds, each bar stands for several.

const RESULTS = { W: "won", L: "lost", D: "broke even", I: "did not fight" } as Record<string, string>;

function amount(number: number): string {
  return toDigits(number, 5);
}

function stairs(heights: number[]): string {
  return heights.map((height, round) => `${round === 0 ? "M0 " : "V"}${height.toFixed(1)}h1`).join("");
}

function stretched(name: string, rounds: number, ...marks: SVGElement[]): SVGSVGElement {
  const frame = {
    class: name,
    viewBox: `0 0 ${rounds} 100`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
  return shape("svg", frame, ...marks);
}

// Wins stand up and losses hang down, each as far as its share of the bar's rounds.
function strip(results: string[]): SVGSVGElement {
  const each = Math.ceil(results.length / MOST_BARS);
  const bars = { W: "", L: "", D: "", out: "" };
  for (let first = 0; first < results.length; first += each) {
    const some = results.slice(first, first + each);
    const width = Math.min(0.76 * some.length, results.length / 16);
    const bar = (from: number, height: number): string =>
      `M${first + (some.length - width) / 2} ${from}h${width}v${height}h${-width}Z`;
    const reach = (result: string): number => {
      const count = some.filter((one) => one.toUpperCase() === result).length;
      return count && 12 + (32 * count) / some.length;
    };
    if (reach("W")) bars.W += bar(46, -reach("W"));
    if (reach("L")) bars.L += bar(54, reach("L"));
    if (reach("D")) bars.D += bar(40, 20);
    if (some.every((one) => one !== one.toUpperCase()))
      bars.out += `M${first} 0h${some.length}V100H${first}Z`;
  }
  return stretched(
    "results",
    results.length,
    path(bars.out, "out"),
    path(`M0 50H${results.length}`, "axis"),
    path(bars.D, "drawn"),
    path(bars.W, "won"),
    path(bars.L, "lost"),
  );
}

// Spells that touch become one.
function joined(spells: Spell[]): Spell[] {
  const all: Spell[] = [];
  for (const spell of spells) {
    const last = all.at(-1);
    if (last && spell.first <= last.last + 1) last.last = spell.last;
    else all.push({ ...spell });
  }
  return all;
}

interface HoldingsEvents {
  seek(round: number): void;
  choose(seat: number): void; // or -1
}

export class Holdings {
  readonly root = element("div", { class: "holdings card" });
  private readonly figures = new Map<number, HTMLElement>();
  private readonly range: [number, number];
  private readonly best: number[];

  constructor(
    private readonly guide: Guide,
    private readonly rounds: Frame[],
    private readonly events: HoldingsEvents,
    hasMap: boolean,
  ) {
    const { players, spotlight } = guide;
    this.best = rounds.map(({ holdings = [] }) => Math.max(...holdings));
    const least = Math.min(0, ...rounds.map(({ holdings = [] }) => Math.min(...holdings)));
    this.range = [least, Math.max(0, ...this.best)];
    // One who is marked comes first, and across the whole width.
    const marked = new Set(spotlight.spells.map(({ seat }) => seat));
    const [starred] = marked.size === 1 && players.length > 4 ? marked : [];
    const ending = (seat: number): number => (this.isRanked ? (rounds.at(-1)?.holdings?.[seat] ?? 0) : 0);
    const seats = [...players.keys()].sort(
      (one, other) => Number(other === starred) - Number(one === starred) || ending(other) - ending(one),
    );
    const panels = seats.map((seat) => this.panel(seat, hasMap));
    if (starred !== undefined) panels[0]?.classList.add("starred");
    const crowd = players.length <= 2 ? "two" : players.length <= 4 ? "few" : this.isRanked ? "many" : "some";
    fill(
      this.root,
      element("h3", {}, guide.title),
      spotlight.text && this.spotlight(),
      element("ol", { class: `players ${crowd}` }, ...panels),
      this.key(),
    );
  }

  // After so many rounds.
  show(round: number): void {
    const frame = this.rounds[round - 1];
    this.root.style.setProperty("--now", `${(100 * Math.max(0, round - 0.5)) / this.rounds.length}%`);
    for (const [seat, figure] of this.figures) {
      const [held, result = "I"] = [frame?.holdings?.[seat], frame?.results?.[seat]];
      const isOut = result !== result.toUpperCase();
      fill(
        figure,
        frame && element("small", {}, isOut ? "out, with" : `${RESULTS[result]}, and has`),
        held !== undefined && amount(held),
      );
    }
  }

  // Too many to take in at once.
  private get isRanked(): boolean {
    return this.guide.players.length > 12;
  }

  private spotlight(): HTMLElement {
    const { text, spells } = this.guide.spotlight;
    return element("p", { class: spells.length > 0 ? "spotlight" : "" }, text);
  }

  private key(): HTMLElement {
    const each = Math.ceil(this.rounds.length / MOST_BARS);
    const all = this.rounds.map(({ results }) => results).join("");
    const axis = (): SVGElement => path("M-18 0H18", "axis");
    return element(
      "ul",
      { class: "symbols" },
      entry(icon(axis(), path("M-7-2h14v-14h-14Z", "won")), "won"),
      entry(icon(axis(), path("M-7 2h14v14h-14Z", "lost")), "lost"),
      /d/i.test(all) && entry(icon(axis(), path("M-7-4h14v8h-14Z", "drawn")), "even"),
      /[a-z]/.test(all) && entry(icon(path("M-18-14H18V14H-18Z", "out")), "out"),
      entry(icon(path("M-18 6H0V-6H18", "best")), "the most that anyone has"),
      element(
        "li",
        { class: "scale" },
        `Every chart runs from ${this.range.map(amount).join(" to ")}, and from ${this.guide.round} ${this.guide.rounds_played + 1} to ${this.guide.rounds_played + this.rounds.length}.`,
        ` A ${this.guide.round} is won if more of its battles are won than lost.`,
        each > 1 && ` Each bar covers up to ${each} of those, and is longer for each win or loss.`,
        this.isRanked && " Those who end with most come first.",
      ),
    );
  }

  private panel(seat: number, canChoose: boolean): HTMLElement {
    const count = this.rounds.length;
    const [low, high] = this.range;
    const height = (held: number): number => 100 - (100 * (held - low)) / (high - low || 1);
    const held = this.rounds.map(({ holdings }) => holdings?.[seat] ?? 0);
    const results = this.rounds.map((frame) => frame.results?.[seat] ?? "I");
    const line = stairs(held.map(height));
    const spells = joined(this.guide.spotlight.spells.filter((spell) => spell.seat === seat)).map(
      ({ first, last }) =>
        element("i", {
          class: "spell",
          style: `left: ${(100 * (first - 1)) / count}%; width: ${(100 * (last - first + 1)) / count}%`,
        }),
    );
    const times = (result: string): number => results.filter((one) => one.toUpperCase() === result).length;
    const summary = `Won ${times("W")} and lost ${times("L")}, and ended with ${amount(held.at(-1) ?? 0)}.`;
    const plot = element(
      "div",
      { class: "plot", role: "img", "aria-label": summary, title: summary },
      ...spells,
      stretched(
        "amounts",
        count,
        path(`${line}V${height(0)}H0Z`, "area"),
        path(stairs(this.best.map(height)), "best"),
        path(line, "line"),
      ),
      strip(results),
    );
    plot.addEventListener("click", ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      this.events.seek(Math.max(1, Math.min(count, Math.ceil((count * (clientX - left)) / width))));
    });
    const figure = element("span", { class: "now" });
    this.figures.set(seat, figure);
    return element(
      "li",
      { style: coloured(seat), "data-seat": String(seat) },
      element("div", { class: "who" }, this.name(seat, canChoose), figure),
      plot,
    );
  }

  private name(seat: number, canChoose: boolean): HTMLElement {
    const parts = [swatch(seat), element("span", {}, this.guide.players[seat])];
    if (!canChoose) return element("span", { class: "seat" }, ...parts);
    const made = element(
      "button",
      { type: "button", class: "seat", "aria-pressed": "false", title: "Pick out this land on the map" },
      ...parts,
    );
    made.addEventListener("click", () => {
      const isChosen = made.getAttribute("aria-pressed") === "false";
      for (const one of this.root.querySelectorAll("[aria-pressed]"))
        one.setAttribute("aria-pressed", String(isChosen && one === made));
      this.events.choose(isChosen ? seat : -1);
    });
    return made;
  }
}
