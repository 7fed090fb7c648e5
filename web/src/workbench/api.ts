// The other side is workbench/protocol.hpp. docs/guide/workbench.md lists the routes.
import type { Page, TextFile } from "../page";

export interface Variant {
  name: string; // one that the server offers, or that of the file whose text this is
  text?: string;
  settings: Record<string, string>;
  edition?: string; // of a baseline's files, when it was pinned
}

export interface Parameter {
  key: string;
  kind: "flag" | "whole" | "real" | "choice" | "text" | "path" | "dice" | "code";
  role: "rule" | "threshold" | "sample_size" | "script_file" | "script_code" | "remark";
  doc: string;
  value: string;
  original: string; // before any of the workbench's settings
  choices: string[];
  slider?: [number, number, number];
  inactive: string; // why, if it is
  main: boolean;
  assumed: boolean;
  varies: boolean; // it has values worth trying
  rule: boolean; // it can be switched off
}

export interface Measure {
  key: string;
  sentence: string;
  rate: boolean;
  value?: number;
}

export interface Mistake {
  key: string; // empty if no one setting is to blame
  message: string;
}

export interface Message {
  offered?: { name: string; description: string }[];
  parameters?: Parameter[];
  measures?: Measure[]; // the system's own question comes first
  mistakes?: Mistake[];
  page?: Page;
  campaigns?: number;
  campaign?: number; // the one that is replayed
  share?: number; // of the work that is done
  edit?: Record<string, string>;
  file?: TextFile;
  edition?: string; // of the baseline's files
}

async function* messagesOf(route: string, request: object, signal: AbortSignal): AsyncGenerator<Message> {
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(`/api/${route}`, {
    method: "POST",
    headers,
    body: JSON.stringify(request),
    signal,
  });
  const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line) as Message;
  }
}

// One question at a time: asking another hangs up on the last, which stops the server's work on it.
export class Line {
  private current?: AbortController;

  hangUp(): void {
    this.current?.abort();
  }

  // `onEnd` is not called for a question that was dropped.
  ask(route: string, request: object, onMessage: (message: Message) => void, onEnd?: () => void): void {
    this.hangUp();
    const { signal } = (this.current = new AbortController());
    const listen = async (): Promise<void> => {
      for await (const message of messagesOf(route, request, signal)) if (!signal.aborted) onMessage(message);
    };
    const lost = (error: unknown): void => {
      const message = `The workbench got no answer (${String(error)}). Is wargauge serve still running?`;
      if (!signal.aborted) onMessage({ mistakes: [{ key: "", message }] });
    };
    void listen()
      .catch(lost)
      .finally(() => signal.aborted || onEnd?.());
  }
}
