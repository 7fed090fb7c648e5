// All that a designer has made, as one value that is never changed: so an earlier one is an undo, and it can be stored.
import type { Files, Settings, Variant } from "./api";

// One set of rules in the list.
export interface Draft {
  id: string; // for one that is on offer, its name
  label: string;
  name: string;
  settings: Settings;
  files?: Files; // a link's or a copy's, which stay apart from those that were opened
  isOpened?: boolean; // its files are those that were opened
}

export interface Work {
  opened: Files;
  drafts: Draft[]; // the designer's own, and any on offer that have been changed
  current: string; // a draft's id
  baseline?: Variant;
  variants: Variant[]; // to compare
}

export const NO_WORK: Work = { opened: {}, drafts: [], current: "", variants: [] };

export function isOnOffer({ id, name }: Draft): boolean {
  return id === name;
}

export function draftOf({ drafts }: Work, id: string): Draft {
  return drafts.find((draft) => draft.id === id) ?? { id, label: id, name: id, settings: {} };
}

export function rulesOf(work: Work, { name, settings, files, isOpened }: Draft): Variant {
  return { name, settings, files: isOpened ? work.opened : files };
}

export function unusedLabel(used: (string | undefined)[], wanted: string, copy = 1): string {
  const label = copy === 1 ? wanted : `${wanted} (${copy})`;
  return used.includes(label) ? unusedLabel(used, wanted, copy + 1) : label;
}

export function newDraft({ drafts }: Work, wanted: string, parts: Omit<Draft, "id" | "label">): Draft {
  const used = drafts.flatMap(({ id, label }) => [label, id.slice(1)]); // a label may have changed since
  const label = unusedLabel(used, wanted);
  return { ...parts, id: `\n${label}`, label };
}

// It becomes the current one.
export function withDraft(work: Work, draft: Draft): Work {
  const drafts = work.drafts.some(({ id }) => id === draft.id)
    ? work.drafts.map((one) => (one.id === draft.id ? draft : one))
    : [...work.drafts, draft];
  return { ...work, drafts, current: draft.id };
}

// In place of all the current draft's.
export function withFiles(work: Work, files: Files): Work {
  const draft = draftOf(work, work.current);
  return draft.isOpened ? { ...work, opened: files } : withDraft(work, { ...draft, files });
}

export function withSettings(work: Work, settings: Settings): Work {
  return withDraft(work, { ...draftOf(work, work.current), settings });
}

export function withLabel(work: Work, wanted: string): Work {
  const others = work.drafts.filter(({ id }) => id !== work.current).map(({ label }) => label);
  return withDraft(work, { ...draftOf(work, work.current), label: unusedLabel(others, wanted) });
}

// The opened files that are not rules: maps, rosters and tables.
export function companions({ opened, drafts }: Work): Files {
  return without(
    opened,
    drafts.filter(({ isOpened }) => isOpened).map(({ name }) => name),
  );
}

export function without<Value>(all: Record<string, Value>, keys: string[]): Record<string, Value> {
  return Object.fromEntries(Object.entries(all).filter(([key]) => !keys.includes(key)));
}

// Nothing for a served file, whose label may have its folder.
export function ownLabel(draft: Draft): string | undefined {
  return isOnOffer(draft) ? undefined : draft.label;
}

// "hott (years = 2)".
export function labelFor({ name, label, settings }: Variant): string {
  const changes = Object.entries(settings).map(([key, value]) => `${key} = ${value}`);
  const listed = changes.join(", ");
  const stem = (label || name).replace(/\.(toml|lua|txt)$/i, "");
  if (changes.length === 0) return stem;
  return `${stem} (${listed.length <= 60 ? listed : `${changes.length} changed`})`;
}

// What it holds, in a line. Empty if there is nothing to lose.
export function summaryOf({ drafts, opened, baseline, variants }: Work): string {
  const made = drafts.filter((draft) => !isOnOffer(draft) || Object.keys(draft.settings).length > 0);
  return [
    ...made.map(labelFor),
    ...(made.length === 0 ? Object.keys(opened) : []),
    ...(baseline ? ["a baseline"] : []),
    ...(variants.length > 0 ? ["a comparison"] : []),
  ].join("; ");
}
