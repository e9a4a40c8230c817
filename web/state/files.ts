// Opening files that are picked or dropped.

import { tuningInFile } from "../core/wasm";
import { endGesture, tune } from "./history";
import { notify, report } from "./notices";
import { openScene } from "./workspace";

/** What only a level from Tiled or LDtk comes with: these extensions, or JSON with one of these keys. */
const EDITOR_FILE = /\.(tm[xj]|ts[xj]|t[xj]|ldtkl?|xml|png|jpe?g|gif|webp|bmp)$/i;
const EDITOR_KEY = /"(layers|tilewidth|jsonVersion|layerInstances|object)"\s*:/;

/** Loads the importer, which is too large to be part of the page. */
export async function withImporter(use: (importer: typeof import("../import")) => unknown): Promise<void> {
  try {
    await use(await import("../import"));
  } catch (error) {
    report("The level could not be imported", error);
  }
}

export async function openFiles(items: readonly (File | FileSystemDirectoryEntry)[]): Promise<void> {
  const [first] = items;
  if (!first) return;
  try {
    const mayBeScene = items.every((item) => item instanceof File && !EDITOR_FILE.test(item.name));
    const text = mayBeScene ? await readText(first as File) : undefined;
    if (text === undefined || EDITOR_KEY.test(text))
      return withImporter(({ importFiles }) => importFiles(items));
    const values = tuningInFile(text);
    endGesture();
    if (values) tune(values);
    else openScene(text);
    const done = values ? "Took the tuning from" : "Opened";
    notify({ text: `${done} ${first.name}. Undo goes back to what you had.` });
  } catch (error) {
    report(`${first.name} could not be opened`, error);
  }
}

/** Unlike `file.text()`, a FileReader follows a UTF-16 byte-order mark. */
function readText(file: File): Promise<string> {
  // The core refuses anything past its limit of 32 MB, so more need not be read. UTF-16 takes twice the bytes.
  const enough = file.slice(0, 65 * 2 ** 20);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(enough);
  });
}

export function acceptDrops(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items].flatMap((item): (File | FileSystemDirectoryEntry) | [] => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : (item.getAsFile() ?? []);
    });
    void openFiles(items);
  });
}
