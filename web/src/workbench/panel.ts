import { element, fill } from "../dom";
import { PageView } from "../view";
import { Line, type Message } from "./api";

// A tab's contents: its own inputs, how the work stands, and the answer.
export class Panel {
  private readonly line = new Line();
  private readonly view = new PageView();
  private readonly progress = element("progress", { "aria-label": "Progress", max: "1", value: "0" });
  private readonly status = element("p", { class: "status" });
  private readonly mistakes = element("div", { role: "alert" });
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
    this.root.dataset.state = "waiting";
    this.progress.value = 0;
    const hear = (message: Message): void => {
      if (message.share !== undefined) this.progress.value = message.share;
      if (message.mistakes) {
        this.root.dataset.state = "failed";
        fill(
          this.mistakes,
          ...message.mistakes.map(({ message }) => element("p", { class: "mistake" }, message)),
        );
      }
      if (message.page) {
        this.root.dataset.state = "playing";
        fill(this.mistakes);
        fill(this.status, message.page.subtitle);
        this.view.show(message.page);
      }
      onMessage?.(message);
    };
    this.line.ask(route, request, hear, () => {
      if (this.root.dataset.state !== "failed") this.root.dataset.state = "done";
    });
  }

  clear(status: string): void {
    this.line.hangUp();
    this.root.dataset.state = "done";
    fill(this.mistakes);
    fill(this.status, status);
    this.view.show();
  }

  stop(): void {
    this.line.hangUp();
  }
}

export interface Tab {
  name: string;
  panel: Panel;
  refresh(): void; // it has come into view, or the rules have changed meanwhile
}
