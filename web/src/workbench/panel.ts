import { element, fill } from "../dom";
import { PageView } from "../view";
import { Line, type Message } from "./api";
import { marked } from "./marked";

const PATIENCE = 300; // milliseconds before an old answer fades, so that a quick one does not flicker

// A tab's contents: its own inputs, how the work stands, and the answer.
export class Panel {
  private readonly line = new Line();
  private readonly view = new PageView();
  private readonly progress = element("progress", { "aria-label": "Progress", max: "1", value: "0" });
  private readonly status = element("p", { class: "status" });
  private readonly mistakes = element("div", { role: "alert" });
  private timer = 0;
  readonly root: HTMLElement;

  constructor(...inputs: HTMLElement[]) {
    this.root = element(
      "div",
      { role: "tabpanel" },
      ...inputs,
      this.progress,
      this.status,
      this.mistakes,
      this.view.root,
    );
  }

  // The last answer stays, marked as stale, until there is another.
  ask(route: string, request: object, onMessage?: (message: Message) => void): void {
    this.enter("waiting");
    this.progress.value = 0;
    const hear = (message: Message): void => {
      if (message.share !== undefined) this.progress.value = message.share;
      if (message.mistakes) {
        this.enter("failed");
        fill(this.status);
        fill(
          this.mistakes,
          ...message.mistakes.map(({ message }) => element("p", { class: "mistake" }, ...marked(message))),
        );
      }
      if (message.page) {
        this.enter("playing");
        fill(this.mistakes);
        fill(this.status, message.page.subtitle);
        this.view.show(message.page);
      }
      onMessage?.(message);
    };
    this.line.ask(route, request, hear, () => {
      if (this.root.dataset.state !== "failed") this.enter("done");
    });
  }

  clear(status: string): void {
    this.line.hangUp();
    this.enter("done");
    fill(this.mistakes);
    fill(this.status, status);
    this.view.show();
  }

  stop(): void {
    this.line.hangUp();
  }

  private enter(state: "waiting" | "playing" | "failed" | "done"): void {
    this.root.dataset.state = state;
    clearTimeout(this.timer);
    const { classList } = this.view.root;
    if (state === "waiting") this.timer = setTimeout(() => classList.add("stale"), PATIENCE);
    else classList.toggle("stale", state === "failed");
  }
}

export interface Tab {
  name: string;
  panel: Panel;
  refresh(): void; // it has come into view, or the rules have changed meanwhile
  forget?(): void; // other rules have been opened
}
