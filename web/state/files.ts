// Opening files that are picked or dropped.

import { notify, report } from "./notices";
import { openScene } from "./workspace";

export async function openFiles(files: readonly File[]): Promise<void> {
  const [file] = files;
  if (!file) return;
  try {
    openScene(await readText(file));
    notify({ text: `Opened ${file.name}. Undo goes back to what you had.` });
  } catch (error) {
    report(`${file.name} could not be opened`, error);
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
    void openFiles([...event.dataTransfer.files]);
  });
}
