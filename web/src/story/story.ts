// One campaign, a step at a time: its map, its players' holdings and its diary.
import { element, fill, scrolling } from "../dom";
import { Board } from "../map/board";
import { groundOf } from "../map/ground";
import { shape } from "../map/svg";
import type { Guide, Section } from "../page";
import { Holdings } from "./holdings";
import { mapKey } from "./key";
import { Player } from "./player";
import { Scene, type Setting } from "./scene";
import { type Step, stepsOf } from "./steps";
import { initialsOf } from "./tokens";

const UNTOLD = "The diary is too long for a page to hold from here on. The drawings go on to the end.";
const BARE = "From here on the map has only owners and sites, to keep the page small.";

function line(text: string): HTMLElement {
  return element("span", { style: `--indent: ${Math.min(8, text.search(/[^ ]|$/))}ch` }, text);
}

// Paper cannot play, so it has a few steps side by side.
function film(setting: Setting, steps: Step[]): HTMLElement[] {
  const mostStills = 4;
  const width = 160; // about, in pixels
  const shown = steps.filter((step, place) => step.isRound || place === 0);
  const count = Math.min(mostStills, shown.length);
  const { box } = setting.ground;
  return Array.from(
    { length: count },
    (_, still) => shown[Math.round((still * (shown.length - 1)) / (count - 1 || 1))],
  )
    .filter((step) => step !== undefined)
    .map((step) => {
      const scene = new Scene(setting, { ...step, battles: [] });
      const drawing = shape(
        "svg",
        { class: "drawing", viewBox: box.join(" ") },
        ...scene.paint((100 * width) / box[2]),
      );
      return element("div", {}, drawing, element("p", {}, step.title));
    });
}

export class StoryView {
  private readonly player = new Player(() => this.showStep());
  private readonly title = element("h3");
  private readonly board = new Board();
  private readonly key = element("ul", { class: "symbols" });
  private readonly note = element("p", { class: "aside" });
  private readonly map = element(
    "div",
    { class: "campaign-map card" },
    this.title,
    this.board.root,
    this.key,
    this.note,
    this.board.details,
  );
  private readonly views = element("div", { class: "views" });
  private readonly film = element("div", { class: "film" });
  private readonly text = element("pre");
  private readonly isWhole = element("input", { type: "checkbox" });
  readonly root = element(
    "div",
    { class: "story" },
    this.player.root,
    this.views,
    this.film,
    scrolling("Diary", this.text),
    element("label", { class: "whole" }, this.isWhole, "Show the whole diary"),
  );
  private steps: Step[] = [];
  private guide?: Guide;
  private setting?: Setting;
  private holdings?: Holdings;
  private chosen = -1;

  constructor() {
    this.isWhole.addEventListener("change", () => this.showStep());
    this.board.root.addEventListener("keydown", (event) => {
      if (!this.board.root.querySelector(".enlarged")) this.player.press(event);
    });
  }

  // It stays at the step where it stood, if there is one; or else opens at the first round, or at a failure.
  show({ frames, map, guide, failure }: Section): void {
    const wasAt = this.steps.length > 0 ? this.player.place : Infinity;
    const sorts = guide?.sorts ?? [];
    this.steps = stepsOf(frames, map.length, sorts, guide?.told ?? frames.length);
    this.guide = guide;
    this.chosen = -1;

    const sites = new Set(sorts.filter(({ role }) => role === "site").map(({ name }) => name));
    this.setting =
      guide && map.length > 0
        ? { ground: groundOf(map), players: guide.players, initials: initialsOf([...sites]) }
        : undefined;
    fill(this.key, ...(this.setting ? mapKey(sorts, this.setting.initials, this.steps) : []));
    fill(this.film, ...(this.setting ? film(this.setting, this.steps) : []));

    const rounds = frames.filter(({ holdings }) => holdings);
    const events = {
      seek: (round: number) => this.player.seek(this.steps.findIndex((step) => step.round === round)),
      choose: (seat: number) => {
        this.chosen = seat;
        this.showStep();
      },
    };
    this.holdings =
      guide && rounds.length > 0 ? new Holdings(guide, rounds, events, map.length > 0) : undefined;
    fill(this.views, this.setting && this.map, this.holdings?.root);

    const opening = failure ? this.steps.length - 1 : this.steps.findIndex(({ isRound }) => isRound);
    this.player.load(
      this.steps.map(({ round, isRound }, place) =>
        isRound && guide
          ? `${guide.round} ${guide.rounds_played + round} of ${guide.rounds_played + rounds.length}`
          : this.nameOf(place),
      ),
      wasAt < this.steps.length && !failure ? wasAt : opening,
    );
  }

  // Of a step that is not a round.
  private nameOf(place: number): string {
    const round = this.steps[place]?.round ?? 0;
    const last = this.steps.at(-1)?.round ?? 0;
    if (last === 0) return `${place + 1} of ${this.steps.length}`;
    if (round === 0) return "the start";
    return round === last
      ? "the end"
      : `after ${this.guide?.round} ${(this.guide?.rounds_played ?? 0) + round}`;
  }

  private showStep(): void {
    const { place, isPlaying } = this.player;
    const step = this.steps[place];
    if (!step) return;
    const isWhole = this.isWhole.checked;
    const shown = isWhole ? this.steps.filter((_, number) => this.steps[number - 1]?.isTold ?? true) : [step];
    const text = [...shown.map((one) => one.text), ...(shown.at(-1)?.isTold ? [] : [UNTOLD])].join("\n\n");
    this.text.setAttribute("aria-live", isPlaying || isWhole ? "off" : "polite");
    if (this.text.textContent !== text) fill(this.text, ...text.split(/(?<=\n)/).map(line));
    this.holdings?.show(step.round);
    if (!this.setting) return;
    fill(this.title, step.round > 0 && !step.isRound ? "The end" : step.title);
    fill(this.note, [this.guide?.ownership, step.isBare && BARE].filter(Boolean).join(" "));
    this.board.show(new Scene(this.setting, step, this.steps[place - 1], this.chosen));
  }
}
