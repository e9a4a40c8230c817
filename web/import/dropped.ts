// Lists the files of a drop or of a file picker. Nothing is read yet.

import type { Dropped } from "./types";

/** What a level can be made of. A game's folder holds much else. */
const USEFUL = /\.(tm[xj]|ts[xj]|t[xj]|ldtkl?|json|xml|png|jpe?g|gif|webp|bmp)$/i;
const SKIPPED_FOLDER = /^(\.|node_modules$)/;

/** Call it while the drop event is being handled: the browser takes the items back after that. */
export async function fromDrop(transfer: DataTransfer): Promise<Dropped[]> {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const lists = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? inFolder(entry as FileSystemDirectoryEntry) : fromPicker(file ? [file] : []);
  });
  return (await Promise.all(lists)).flat();
}

export function fromPicker(files: Iterable<File>): Dropped[] {
  const dropped = [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return dropped.filter(({ path, file }) => path === file.name || isUseful(path));
}

function isUseful(path: string): boolean {
  const [, ...inside] = path.split("/");
  return USEFUL.test(path) && !inside.some((name) => SKIPPED_FOLDER.test(name));
}

async function inFolder(folder: FileSystemDirectoryEntry): Promise<Dropped[]> {
  const reader = folder.createReader();
  const nextBatch = () =>
    new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  const lists: Promise<Dropped[]>[] = [];
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    lists.push(...batch.map(inEntry));
  }
  return (await Promise.all(lists)).flat();
}

async function inEntry(entry: FileSystemEntry): Promise<Dropped[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isDirectory)
    return SKIPPED_FOLDER.test(entry.name) ? [] : inFolder(entry as FileSystemDirectoryEntry);
  if (!isUseful(path)) return [];
  // A file that cannot be opened counts as missing, if the level needs it at all.
  return new Promise((resolve) =>
    (entry as FileSystemFileEntry).file(
      (file) => resolve([{ path, file }]),
      () => resolve([]),
    ),
  );
}
