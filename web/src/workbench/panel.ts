import { button, element, fill, save } from "../dom";
import { PageView } from "../view";
import { Line, type Message, type Transport } from "./api";
import { marked } from "./marked";

const PATIENCE = 300; // milliseconds before an old answer fades, so that a quick one does not flicker

// It is "cut" if it failed after giving some figures, which then stand.
type State = "waiting" | "playing" | "failed" | "cut" | "stopped" | "done";

// A tab's contents: its own inputs, how the work stands, and the answer.
export class Panel {
  private readonly line: Line;
  private readonly view = new PageView();
  private readonly progress = element("progress", { "aria-label": "Progress", max: "1", value: "0" });
  private readonly status = element("p", { class: "status" });
  private readonly stopper = button("Stop", () => this.toggle(), { class: "stopper" });
  private readonly mistakes = element("div", { role: "alert" });
  private readonly files = element("div", { class: "row downloads" });
  private again?: (more?: object) => void;
  private timer = 0;
  readonly root: HTMLElement;
  onStop = (): void => {};

  constructor(transport: Transport, ...inputs: HTMLElement[]) {
    this.line = new Line(transport);
    const standing = element("div", { class: "standing" }, this.status, this.stopper);
    this.root = element(
      "div",
      { role: "tabpanel" },
      ...inputs,
      this.progress,
      standing,
      this.mistakes,
      this.files,
      this.view.root,
    );
    this.enter("done");
  }

  // The last answer stays, marked as stale, until there is another.
  ask(route: string, request: object, onMessage?: (message: Message) => void): void {
    this.again = (more) => this.ask(route, { ...request, ...more }, onMessage);
    this.enter("waiting");
    this.progress.value = 0;
    fill(this.files);
    const hear = (message: Message): void => {
      this.hear(message, "playing");
      onMessage?.(message);
    };
    this.line.ask(route, request, hear, () => {
      if (this.isAtWork()) this.enter("done");
    });
  }

  // Its answer is out of date, and the question is soon to be asked again.
  wait(): void {
    this.line.hangUp();
    this.again = undefined;
    fill(this.files);
    this.enter("waiting");
  }

  isAtWork(): boolean {
    return this.root.dataset.state === "waiting" || this.root.dataset.state === "playing";
  }

  // An answer that was got some other way.
  show(message: Message): void {
    this.again = undefined;
    this.hear(message, "done");
  }

  clear(status: string): void {
    this.line.hangUp();
    this.enter("done");
    fill(this.mistakes);
    fill(this.files);
    fill(this.status, status);
    this.view.show();
  }

  // As its Stop button does. Figures of these rules stay; those of earlier ones do not.
  halt(): void {
    if (!this.isAtWork()) return;
    if (this.root.dataset.state === "waiting") this.clear("");
    this.line.hangUp();
    this.status.prepend("Stopped. ");
    this.enter("stopped");
  }

  private hear({ share, mistakes, page, files = [] }: Message, state: State): void {
    if (share !== undefined) this.progress.value = share;
    if (mistakes) {
      const hasFigures = this.root.dataset.state === "playing";
      this.enter(hasFigures ? "cut" : "failed");
      if (!hasFigures) fill(this.status);
      fill(
        this.mistakes,
        ...mistakes.map(({ message }) => element("p", { class: "mistake" }, ...marked(message))),
        hasFigures &&
          element(
            "p",
            { class: "caveat" },
            "Below is the best answer so far, from fewer campaigns than usual.",
          ),
      );
    }
    if (!page) return;
    this.enter(state);
    fill(this.mistakes);
    fill(this.status, page.subtitle);
    const buttons = files.map(({ name, text }) =>
      button(name, () => save(name, text), { "aria-label": `Download ${name}` }),
    );
    fill(this.files, files.length > 0 && element("span", {}, "Download"), ...buttons);
    this.view.show(page);
  }

  private toggle(): void {
    if (!this.isAtWork()) return this.again?.({ unhurried: true });
    this.halt();
    this.onStop();
  }

  private enter(state: State): void {
    this.root.dataset.state = state;
    this.stopper.textContent = this.isAtWork() ? "Stop" : state === "stopped" ? "Play again" : "Try again";
    this.stopper.classList.toggle("idle", !this.isAtWork() && (state === "done" || !this.again));
    clearTimeout(this.timer);
    const { classList } = this.view.root;
    if (state === "waiting") this.timer = setTimeout(() => classList.add("stale"), PATIENCE);
    else classList.toggle("stale", state === "failed");
  }
}

export type Inputs = Record<string, string>;

export interface Tab {
  name: string;
  panel: Panel;
  refresh(): void; // it has come into view, or the rules have changed meanwhile
  goStale?(): void; // the rules have just changed. Without this, its answer fades.
  // What is chosen on it, for a link and for the next visit.
  inputs?(): Inputs;
  restore?(inputs: Inputs): void;
}
