// The other side is workbench/protocol.hpp. docs/reference/routes.md lists the routes.
import type { Page, TextFile } from "../page";

export type Files = Record<string, string>; // by name, with a character for each byte

export type Settings = Record<string, string>; // as typed

export interface Variant {
  name: string; // one that is offered, one of `files`, or that of the file whose text this is
  text?: string;
  files?: Files; // that were opened
  settings: Settings;
  edition?: string; // of its files, when it was pinned or shown
  label?: string; // what a comparison calls it
}

export interface Offer {
  name: string;
  description: string;
}

export interface Plan {
  points: number;
  signature: string; // points may be kept only while this stays the same
  assumptions: string; // for its report
}

export interface PlayedPoint {
  point: number;
  campaigns: number;
  numbers: (number | null)[];
  skipped: string; // why, if it was
}

export interface Parameter {
  key: string;
  kind: "flag" | "whole" | "real" | "choice" | "text" | "path" | "dice" | "code";
  role: "rule" | "threshold" | "sample_size" | "script_file" | "script_code" | "remark" | "position";
  doc: string;
  label: string; // its name in words
  detail: string; // as much of its doc as that leaves to say
  value: string;
  original: string; // before any of the workbench's settings
  choices: string[];
  slider?: [number, number, number]; // its ends and its step
  span?: [number, number, number]; // the values worth trying, which may be in larger steps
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

export interface Place extends Mistake {
  file: string;
  line: number; // or 0
}

export interface Word {
  text: string; // a function's ends with its opening bracket
  doc: string;
}

export interface Message {
  offered?: Offer[];
  served?: string[]; // those of them that the user named
  parameters?: Parameter[];
  system?: string; // of the parameters
  words?: Word[]; // that formulas may use
  measures?: Measure[]; // the system's own question comes first
  mistakes?: Mistake[];
  places?: Place[]; // the same, one by one
  page?: Page;
  campaigns?: number;
  campaign?: number; // the one that is replayed
  share?: number; // of the work that is done
  edit?: Settings;
  file?: TextFile;
  files?: TextFile[]; // that go with the page
  rules?: Variant; // with the files that they need, and no others
  usual_sweep?: { vary: string[]; sample: number; campaigns: number }; // a study's own, if the rules are one
  plan?: Plan;
  played?: PlayedPoint[];
}

// Carries a request to the engine, and its messages back. The signal stops the work, and any more messages. It fails
// with an error that can be shown.
export type Transport = (
  route: string,
  request: object,
  signal: AbortSignal,
  onMessage: (message: Message) => void,
) => Promise<void>;

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function asMistake(error: unknown): Message {
  return { mistakes: [{ key: "", message: causeOf(error) }] };
}

// One question at a time: asking another hangs up on the last, which stops the work on it.
export class Line {
  private current?: AbortController;

  constructor(private readonly transport: Transport) {}

  hangUp(): void {
    this.current?.abort();
  }

  // `onEnd` is not called for a question that was dropped.
  ask(route: string, request: object, onMessage: (message: Message) => void, onEnd?: () => void): void {
    this.hangUp();
    const { signal } = (this.current = new AbortController());
    void this.transport(route, request, signal, onMessage)
      .catch((error) => signal.aborted || onMessage(asMistake(error)))
      .finally(() => signal.aborted || onEnd?.());
  }
}
