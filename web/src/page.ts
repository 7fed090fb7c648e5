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

interface Table {
  title: string;
  rows: string[][]; // the first is the heading
  note: string;
}

export interface TextFile {
  name: string;
  text: string;
}

// It may have a column and a row. A hex's column counts half hexes.
export interface Territory {
  name: string;
  borders: number[];
  square?: [number, number];
  hex?: [number, number];
}

// Won, lost or drawn, by the attacker.
export type Outcome = "W" | "L" | "D";

// A seat or a territory is a number from 0, or -1 for none. The map begins empty and unowned, and a frame has
// only what changes on it.
export interface Frame {
  title: string;
  lines: string[]; // without any that only tell the map
  round: number; // from 1; or 0 if it is not a round
  runs_on?: boolean; // it is read together with the one before
  holdings?: number[]; // by seat
  results?: string; // a letter for each seat: W, L, D, or I for idle. It is small if the seat is out.
  owners?: number[]; // in pairs: how far on the next territory to change is, counting from 0; and its seat
  placed?: [sort: number, seat: number, territory: number, amount: number][];
  removed?: number[]; // pieces are numbered from 0, in the order that the story places them
  battles?: [attacker: number, defender: number, territory: number, outcome: Outcome][];
  bare?: boolean; // its pieces and battles are left out
}

// Of piece. A share's amount is a percentage of its territory.
export interface Sort {
  kind: string; // in the game's own words
  name: string;
  role: "site" | "town" | "city" | "army" | "share";
  size: string; // what its amount is of, if it has one
}

// A player's rounds, counting from 1.
export interface Spell {
  seat: number;
  first: number;
  last: number;
}

// What is needed to draw a story.
export interface Guide {
  players: string[];
  round: string; // the word for one
  rounds_played: number; // before the first frame
  title: string; // of the chart of holdings
  ownership: string; // who owns a territory, if that needs saying
  spotlight: { text: string; spells: Spell[] }; // what was asked for
  told: number; // the frames that have all their lines
  sorts: Sort[];
}

export interface Shade {
  territory: number;
  value: number;
  label: string; // written on it
  text: string;
  faint?: boolean;
  group?: number; // those of one group are outlined together
}

// Figures on the section's map.
export interface ShadedMap {
  title: string;
  caption: string;
  unit: string;
  shades: Shade[];
  range: [number, number]; // of the values that the colours cover
  ends: [string, string]; // its words
  diverges: boolean; // its middle is neutral
}

export interface Section {
  heading: string;
  answers: Answer[];
  charts: Chart[];
  tables: Table[];
  frames: Frame[]; // of a story, to be stepped through
  guide?: Guide;
  failure?: string; // why the story ends early
  map: Territory[];
  maps: ShadedMap[];
  awaited?: boolean; // a later page will fill it, and until then an earlier one's may stand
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
