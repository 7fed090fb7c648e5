// Files that the user picks, or drops on the page.
import { lettersOf } from "../bytes";
import type { Child } from "../dom";
import type { Files } from "./api";
import type { Bench } from "./bench";
import { type Work, draftOf, newDraft, withFiles, without } from "./work";

const MOST_BYTES = 4 << 20; // in all

// What people drop by mistake, and what to do instead.
const UNREAD: [RegExp, string][] = [
  [/\.(xlsx?|xlsm|ods|numbers)$/i, "Save its sheet as CSV, and open that"],
  [/\.(rtf|docx?|odt|pages|pdf)$/i, "Rules are plain text, in a file whose name ends in .toml"],
  [/\.html?$/i, "Double-click it, to open it in a tab of its own"],
  [/\.zip$/i, "Unpack it, and open the files that are in it"],
];

function sizeOf(files: Files): number {
  return Object.values(files).reduce((sum, bytes) => sum + bytes.length, 0);
}

async function read(file: File): Promise<[string, string]> {
  try {
    return [file.name, lettersOf(new Uint8Array(await file.arrayBuffer()))];
  } catch (cause) {
    throw new Error(`${file.name} cannot be read. If it is a folder, drop the files that are in it.`, {
      cause,
    });
  }
}

async function readAll(files: File[]): Promise<Files> {
  for (const [ending, advice] of UNREAD) {
    const unread = files.find(({ name }) => ending.test(name));
    if (unread) throw new Error(`${unread.name} cannot be opened here. ${advice}.`);
  }
  const names = files.map(({ name }) => name.toLowerCase());
  const twice = files.find((_, place) => names.indexOf(names[place] ?? "") !== place);
  if (twice)
    throw new Error(`Two of these files are called ${twice.name}, and the page sees no folders. Rename one.`);
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES)
    throw new Error(
      `${files.length === 1 ? files[0]?.name : "Those files"} cannot be opened: the limit is 4 MB in all.`,
    );
  return Object.fromEntries(await Promise.all(files.map(read)));
}

function namesakes(before: Files, added: Files): string[] {
  const names = Object.keys(added).map((name) => name.toLowerCase());
  return Object.keys(before).filter((name) => names.includes(name.toLowerCase()));
}

// Those that were there stay, unless they are replaced or there is no room for them.
function merged(before: Files, added: Files): Files {
  const all = { ...without(before, namesakes(before, added)), ...added };
  return sizeOf(all) > MOST_BYTES ? added : all;
}

// One for each of the opened files that is rules. Any that has been changed stays while its file does.
function withDraftsFor(work: Work, names: string[]): Work {
  const drafts = work.drafts.filter(
    ({ isOpened, name, settings }) =>
      !isOpened ||
      names.includes(name) ||
      (Object.hasOwn(work.opened, name) && Object.keys(settings).length > 0),
  );
  for (const name of names) {
    if (!drafts.some((one) => one.isOpened && one.name === name))
      drafts.push(newDraft({ ...work, drafts }, name, { name, settings: {}, isOpened: true }));
  }
  return { ...work, drafts };
}

// What was there and is no longer.
function lossesIn(before: Files, after: Files): string {
  const lost = Object.keys(before).filter((name) => after[name] !== before[name]);
  const [replaced, closed] = [true, false].map((isThere) =>
    lost.filter((name) => Object.hasOwn(after, name) === isThere).join(", "),
  );
  return [
    replaced && `This replaces what was here of ${replaced}. `,
    closed && `It closes ${closed}. `,
    lost.length > 0 ? "Undo brings that back." : "",
  ].join("");
}

// It gives what to tell the user.
export async function openFiles(bench: Bench, picked: File[]): Promise<Child[]> {
  if (picked.length === 0) return [];
  const added = await readAll(picked);
  const names = Object.keys(added);
  const { offered = [] } = await bench.request("open", {
    rules: { files: merged(bench.work.opened, added) },
  });
  const before = bench.work;
  const rules = offered.map(({ name }) => name);
  let work = withDraftsFor({ ...before, opened: merged(before.opened, added) }, rules);
  const fresh = work.drafts.find(
    ({ isOpened, name }) => isOpened && name === rules.find((one) => names.includes(one)),
  );
  const { id, files } = draftOf(before, before.current);
  // With no rule file among them, they are for the one that is open.
  if (fresh) work = { ...work, current: fresh.id };
  else if (files) work = withFiles(work, merged(files, added));
  else if (before.drafts.some((one) => one.id === id) && !work.drafts.some((one) => one.id === id))
    work = { ...work, current: bench.offered[0]?.name ?? "" };
  bench.change(`the opening of ${names.join(", ")}`, work);
  const losses =
    lossesIn(before.opened, work.opened) || (files && !fresh ? lossesIn(files, merged(files, added)) : "");
  if (fresh) return losses ? [losses] : [];
  const example = /\.toml$/i.test(names[0] ?? "") ? `, as in map.file = "${names[0]}"` : "";
  return [
    `Opened ${names.join(", ")}, for a rule file that names ${names.length === 1 ? "it" : "them"}${example}. `,
    losses,
  ];
}

export function onDrop(take: (files: File[]) => void): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  const { classList } = document.documentElement;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", () => classList.remove("dropping"));
  addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    take([...(event.dataTransfer?.files ?? [])]);
  });
}
