// Opening scenes without losing any: each has an autosave, and undo goes back from one to the one before.

import { batch, computed, effect, signal } from "@preact/signals";
import { Playground } from "../core/wasm";
import { about, baseline, core, level, load, pinned, tuning } from "./design";
import { download, fileName } from "./download";
import { endGesture, type History, history, NO_HISTORY, travel } from "./history";
import { notify, report } from "./notices";
import {
  clearSpareSaves,
  isOwned,
  latestSave,
  newId,
  readSave,
  type Save,
  stashUnwritten,
  writeSave,
} from "./saves";
import { beginReview, runVersion } from "./transport";

/** The least time between two autosaves after a change of the design, and during play, in milliseconds. */
const DESIGN_DELAY = 100;
const RUN_DELAY = 3000;

export const current = signal<Save>({ id: newId(), title: "", time: 0, precious: false, ownLevel: false });
/** The saves that undo has left, the nearest last. */
const ahead = signal<string[]>([]);
const histories = new Map<string, History>();

export const canUndo = computed(() => history.value.past.length > 0 || current.value.previous !== undefined);
export const canRedo = computed(() => history.value.future.length > 0 || ahead.value.length > 0);

let saveTimer: ReturnType<typeof setTimeout> | undefined;
let saveDue = Infinity;
/** How long the last autosave took to write down. A large scene is saved less often. */
let saveCost = 0;
let storageFailed = false;
let stopWatching: (() => void) | undefined;

/**
 * Opens the text of a scene file in a way that can be undone. Throws, and changes nothing, if it is refused.
 * A built-in scene is not the user's work until it is changed.
 */
export function openScene(text: string, { builtIn = false } = {}): void {
  const next = new Playground(text);
  const previous = stopWatching && current.peek().id;
  ahead.value = [];
  enter(next, { id: newId(), title: "", time: 0, precious: !builtIn, ownLevel: !builtIn, previous });
  if (previous !== undefined || !builtIn) autosave();
}

/** Opens an autosave. Returns false, having said why, if it cannot be. */
export async function openSave(id: string, changes: Partial<Save> = {}): Promise<boolean> {
  const stored = await readSave(id).catch(() => undefined);
  if (!stored) notify({ text: "That scene is no longer in this browser's storage.", problem: true });
  const opened = stored !== undefined && resume([{ ...stored[0], ...changes }, stored[1]]);
  if (opened) autosave();
  return opened;
}

/** Opens this tab's last work. Returns false if there is none. */
export async function restore(): Promise<boolean> {
  const stored = await latestSave().catch(warnOfStorage);
  clearSpareSaves().catch(warnOfStorage);
  return stored !== undefined && resume(stored);
}

function resume([save, text]: [Save, string]): boolean {
  try {
    // Another tab may be working in it, so this one takes a copy.
    enter(new Playground(text), isOwned(save.id) ? save : { ...save, id: newId(), precious: false });
    return true;
  } catch (error) {
    const rescue = { label: "Download it", run: () => download("damaged-autosave.json", text) };
    report("An autosave is damaged and could not be opened, but it has been kept", error, rescue);
    return false;
  }
}

function enter(next: Playground, save: Save): void {
  if (stopWatching) {
    stopWatching();
    autosave();
    histories.set(current.peek().id, history.peek());
  }
  batch(() => {
    load(next, save);
    [current.value, history.value] = [save, histories.get(save.id) ?? NO_HISTORY];
    endGesture();
    beginReview();
  });
  stopWatching = watch();
}

/** Saves soon after each change. */
function watch(): () => void {
  const design = computed(() => [tuning.value, level.value, about.value, pinned.value]);
  const [opened, openedLevel, openedRun] = [design.peek(), level.peek(), runVersion.peek()];
  const stops = [
    effect(() => {
      if (design.value === opened) return;
      const { precious, ownLevel } = current.peek();
      const edited = ownLevel || level.peek() !== openedLevel;
      if (!precious || edited !== ownLevel)
        current.value = { ...current.peek(), precious: true, ownLevel: edited };
      saveWithin(DESIGN_DELAY);
    }),
    effect(() => {
      if (runVersion.value !== openedRun) saveWithin(RUN_DELAY);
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

function autosave(): void {
  clearTimeout(saveTimer);
  saveDue = Infinity;
  const started = performance.now();
  const details = {
    title: about.peek().name ?? "Untitled",
    baseline: baseline.peek(),
    pinned: pinned.peek(),
  };
  writeSave({ ...current.peek(), ...details, time: Date.now() }, core.peek().scene()).then(() => {
    storageFailed = false;
  }, warnOfStorage);
  saveCost = performance.now() - started;
}

/** Returns false if work would be lost by leaving now. */
function saveBeforeLeaving(): boolean {
  if (saveDue < Infinity) autosave();
  return stashUnwritten();
}
document.addEventListener("visibilitychange", saveBeforeLeaving);
addEventListener("pagehide", saveBeforeLeaving);
addEventListener("beforeunload", (event) => saveBeforeLeaving() || event.preventDefault());

function warnOfStorage(error: unknown): undefined {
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

export async function undo(): Promise<void> {
  const { id, previous } = current.peek();
  if (travel("past") || previous === undefined) return;
  if (await openSave(previous)) ahead.value = [...ahead.peek(), id];
}

export async function redo(): Promise<void> {
  const next = ahead.peek().at(-1);
  if (travel("future") || next === undefined) return;
  ahead.value = ahead.peek().slice(0, -1);
  await openSave(next, { previous: current.peek().id });
}
