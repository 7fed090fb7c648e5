// Files that the user picks, or drops on the page.
import { lettersOf } from "../bytes";
import type { Files } from "./api";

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

// Those that were open before stay, unless they are replaced or there is no room for them.
export async function withFiles(before: Files, files: File[]): Promise<Files> {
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
  const added = await Promise.all(files.map(read));
  const all = Object.fromEntries([
    ...Object.entries(before).filter(([name]) => !names.includes(name.toLowerCase())),
    ...added,
  ]);
  return sizeOf(all) > MOST_BYTES ? Object.fromEntries(added) : all;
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
