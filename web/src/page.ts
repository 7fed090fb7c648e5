// What the program sends to be shown. report/page.hpp is the other side of it.

export interface Answer {
  conclusion: string;
  evidence: string[];
}

export type Position = number | string;

export interface Mark {
  series: string;
  x: Position;
  value: number;
  text: string; // the value as it should be read, with its error
  range?: [number, number];
  core?: [number, number]; // the inner band of a fan
  row?: Position; // of a heat map
  label?: string; // written in a cell; for a bar, what its name means
  faint?: boolean; // it may be luck, or too small to matter
}

export interface Chart {
  kind: "fan" | "curves" | "bars" | "intervals" | "heat";
  title: string;
  caption: string;
  x: string;
  rows: string;
  unit: string;
  percent: boolean;
  marker?: Position; // an x to point out
  marks: Mark[];
  scale?: string; // those of a section that name the same one are drawn to it
  level?: Mark; // of curves: the present figure, if its x has no place on the axis
}

export interface Table {
  title: string;
  rows: string[][]; // the first is the heading
  note: string;
}

export interface TextFile {
  name: string;
  text: string;
}

export interface Territory {
  name: string;
  borders: number[];
  position?: [number, number]; // its column and row, on a grid
}

// A seat or a territory is a number from 0, or -1 for none.
export interface Frame {
  title: string;
  lines: string[];
  round: number; // from 1; or 0 if it is not a round
  standings: {
    condition: number;
    result: "idle" | "lost" | "even" | "won";
    holdings: number;
    out: boolean;
  }[];
  owners: number[]; // by territory
  pieces: { kind: string; name: string; seat: number; territory: number; size: number }[];
  runs_on: boolean; // it is read together with the one before
}

export interface Section {
  heading: string;
  answers: Answer[];
  charts: Chart[];
  tables: Table[];
  frames: Frame[]; // of a story, to be stepped through
  map: Territory[];
  files: TextFile[];
  verbatim: string;
}

export interface Page {
  title: string;
  subtitle: string;
  verdict: Answer[];
  notes: string[];
  sections: Section[];
}
