// Opening scenes without losing any: each has an autosave, and undo goes back from one to the one before.

import { batch, computed, signal } from "@preact/signals";
import { Playground } from "../core/wasm";
import { autosave, current, warnOfStorage, watch } from "./autosave";
import { load } from "./design";
import { download } from "./download";
import { endGesture, type History, history, NO_HISTORY, travel } from "./history";
import { notify, report } from "./notices";
import { clearSpareSaves, isOwned, latestSave, newId, readSave, type Save } from "./saves";
import { beginReview } from "./transport";

/** The saves that undo has left, the nearest last. */
const ahead = signal<string[]>([]);
const histories = new Map<string, History>();

export const canUndo = computed(() => history.value.past.length > 0 || current.value.previous !== undefined);
export const canRedo = computed(() => history.value.future.length > 0 || ahead.value.length > 0);

let stopWatching: (() => void) | undefined;

/**
 * Opens the text of a scene file in a way that can be undone. Throws, and changes nothing, if it is refused.
 * A built-in scene is not the user's work until it is changed.
 */
export function openScene(text: string, { builtIn = false } = {}): void {
  const next = new Playground(text);
  const previous = stopWatching && current.peek().id;
  ahead.value = [];
  enter(next, {
    id: newId(),
    title: "",
    time: 0,
    precious: !builtIn,
    ownLevel: !builtIn,
    showcase: true,
    previous,
  });
  if (previous !== undefined || !builtIn) autosave();
}

/** Goes on in a new autosave after `change`, so that undo can take it back even after a reload. */
export function branch(change: () => void): void {
  const previous = leave();
  change();
  ahead.value = [];
  [current.value, history.value] = [
    { ...current.peek(), id: newId(), precious: false, previous },
    NO_HISTORY,
  ];
  stopWatching = watch();
  autosave();
}

/** Opens a copy of earlier work. The save itself stays where it is in the line that undo follows. */
export async function openEarlier(id: string): Promise<void> {
  if (await openSave(id, { id: newId(), precious: false, previous: current.peek().id })) ahead.value = [];
}

/** Returns false, having said why, if it cannot be opened. */
async function openSave(id: string, changes: Partial<Save> = {}): Promise<boolean> {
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

/** Saves the open scene for the last time, and returns the id of its save. */
function leave(): string {
  stopWatching?.();
  autosave();
  histories.set(current.peek().id, history.peek());
  return current.peek().id;
}

function enter(next: Playground, save: Save): void {
  if (stopWatching) leave();
  batch(() => {
    load(next, save);
    [current.value, history.value] = [save, histories.get(save.id) ?? NO_HISTORY];
    endGesture();
    beginReview({ showOff: save.showcase, spare: !save.ownLevel && save.showcase });
  });
  stopWatching = watch();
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
