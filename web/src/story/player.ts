// The controls that step through a story, or play it. It never plays unasked.
import { button, element } from "../dom";

// In milliseconds. A long campaign goes faster, unless the reader has asked for less motion.
function paceOf(steps: number): number {
  const [slowest, fastest, inAll] = [1200, 80, 40_000];
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return slowest;
  return Math.max(fastest, Math.min(slowest, inAll / steps));
}

export class Player {
  private readonly toggler = button("Play", () => this.toggle(), { class: "play" });
  private readonly back = button("← Back", () => this.seek(this.place - 1));
  private readonly next = button("Next →", () => this.seek(this.place + 1));
  private readonly scrubber = element("input", {
    type: "range",
    min: "0",
    "aria-label": "Part of the campaign",
  });
  private readonly counter = element("output", { "aria-live": "off" });
  readonly root = element(
    "div",
    { class: "player" },
    this.toggler,
    this.back,
    this.next,
    this.scrubber,
    this.counter,
  );
  private titles: string[] = [];
  private timer?: number;
  place = 0;

  constructor(private readonly onChange: () => void) {
    this.scrubber.addEventListener("input", () => this.seek(this.scrubber.valueAsNumber));
    this.root.addEventListener("keydown", (event) => this.press(event));
  }

  get isPlaying(): boolean {
    return this.timer !== undefined;
  }

  // It plays on, if it was playing.
  load(titles: string[], place: number): void {
    this.titles = titles;
    this.scrubber.max = String(this.last);
    this.move(place);
  }

  seek(place: number): void {
    this.pause();
    this.move(place);
  }

  // The arrows step, Home and End leap, and the space bar plays, except on a button.
  press(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const places: Record<string, number> = {
      ArrowLeft: this.place - 1,
      ArrowRight: this.place + 1,
      Home: 0,
      End: this.last,
    };
    const place = places[event.key];
    if (place !== undefined) this.seek(place);
    else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) this.toggle();
    else return;
    event.preventDefault();
  }

  private get last(): number {
    return this.titles.length - 1;
  }

  private toggle(): void {
    if (this.isPlaying) return this.seek(this.place);
    this.timer = setInterval(() => {
      const isInView = this.root.offsetParent !== null;
      if (!isInView || this.place + 1 >= this.last) this.pause();
      this.move(this.place + Number(isInView));
    }, paceOf(this.titles.length));
    this.move(this.place < this.last ? this.place + 1 : 0);
  }

  private pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private move(place: number): void {
    this.place = Math.max(0, Math.min(this.last, place));
    this.scrubber.value = String(this.place);
    this.scrubber.setAttribute("aria-valuetext", this.titles[this.place] ?? "");
    this.counter.textContent = this.titles[this.place] ?? "";
    this.toggler.textContent = this.isPlaying ? "Pause" : "Play";
    this.back.setAttribute("aria-disabled", String(this.place === 0));
    this.next.setAttribute("aria-disabled", String(this.place === this.last));
    this.onChange();
  }
}
