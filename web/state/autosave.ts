// When the open scene is written to its autosave, and what is said if it cannot be.

import { computed, effect, signal } from "@preact/signals";
import { about, baseline, core, level, pinned, tuning } from "./design";
import { download, fileName } from "./download";
import { notify } from "./notices";
import { newId, type Save, stashUnwritten, writeSave } from "./saves";
import { mode, runVersion, showcase } from "./transport";

/** The least time between two autosaves after a change of the design, and during play, in milliseconds. */
const DESIGN_DELAY = 100;
const RUN_DELAY = 3000;
/** A pause this short drops no frame, in milliseconds. */
const UNNOTICED = 8;

/** The open scene's autosave. */
export const current = signal<Save>({ id: newId(), title: "", time: 0, precious: false, ownLevel: false });

let saveTimer: ReturnType<typeof setTimeout> | undefined;
let saveDue = Infinity;
let isSaved = true;
/** How long the last autosave took to write down. A large scene is saved less often. */
let saveCost = 0;
let storageFailed = false;

/** Saves soon after each change. */
export function watch(): () => void {
  const design = computed(() => [tuning.value, level.value, about.value, pinned.value]);
  const [opened, openedLevel, openedRun] = [design.peek(), level.peek(), runVersion.peek()];
  const stops = [
    effect(() => {
      if (design.value === opened) return;
      const { precious, ownLevel } = current.peek();
      const edited = ownLevel || level.peek() !== openedLevel;
      if (!precious || edited !== ownLevel)
        current.value = { ...current.peek(), precious: true, ownLevel: edited };
      isSaved = false;
      saveWithin(DESIGN_DELAY);
    }),
    effect(() => {
      if (runVersion.value === openedRun) return;
      isSaved = false;
      // Writing a large scene down would make play stutter, so that waits for a pause or for leaving.
      if (mode.value !== "live" || saveCost < UNNOTICED) saveWithin(RUN_DELAY);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

function saveWithin(milliseconds: number): void {
  const delay = Math.max(milliseconds, 20 * saveCost);
  if (performance.now() + delay >= saveDue) return;
  clearTimeout(saveTimer);
  [saveDue, saveTimer] = [performance.now() + delay, setTimeout(autosave, delay)];
}

export function autosave(): void {
  clearTimeout(saveTimer);
  [saveDue, isSaved] = [Infinity, true];
  const started = performance.now();
  const details = {
    title: about.peek().name ?? "Untitled",
    baseline: baseline.peek(),
    pinned: pinned.peek(),
    showcase: showcase.peek(),
  };
  writeSave({ ...current.peek(), ...details, time: Date.now() }, core.peek().scene()).then(() => {
    storageFailed = false;
  }, warnOfStorage);
  saveCost = performance.now() - started;
}

/** Returns false if work would be lost by leaving now. */
function saveBeforeLeaving(): boolean {
  if (!isSaved) autosave();
  return stashUnwritten();
}
document.addEventListener("visibilitychange", saveBeforeLeaving);
addEventListener("pagehide", saveBeforeLeaving);
addEventListener("beforeunload", (event) => saveBeforeLeaving() || event.preventDefault());

export function warnOfStorage(error: unknown): undefined {
  if (storageFailed) return;
  storageFailed = true;
  const cause =
    error instanceof DOMException && error.name === "QuotaExceededError" ? "is full" : "is blocked";
  const text = `This browser's storage ${cause}, so your work is not being autosaved. Save it as a file.`;
  notify({ text, problem: true, action: { label: "Save file", run: saveFile } });
}

export function saveFile(): void {
  download(fileName(about.peek().name, "json"), core.peek().scene());
}
