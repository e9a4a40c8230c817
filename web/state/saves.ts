// Autosaves in the browser's database. Each opened scene has one of its own, and a tab writes only to
// those that it made, so no save is ever overwritten by other work. This file needs no wasm.

import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import type { Tuning } from "../core/scene";

export interface Save {
  id: string;
  title: string;
  /** Milliseconds since 1970. */
  time: number;
  /** It holds the user's work, and is never cleared away. */
  precious: boolean;
  /** Its level is the user's, and not a built-in one as it came. */
  ownLevel: boolean;
  /** The save that was open before this one, which undo goes back to. */
  previous?: string;
  /** Its run was being shown off, rather than played. */
  showcase?: boolean;
  baseline?: Tuning;
  pinned?: Tuning;
}

/** How many saves that hold nothing new are kept. */
const SPARE_SAVES = 12;
const TAB_KEY = "hangtime.tab";
const STASH = "hangtime.unwritten.";

const store = createStore("hangtime", "saves");
/** What has not reached the database, so that undo works without one. */
const unwritten = new Map<string, [Save, string]>();
const stashed = new Set<string>();

/** What this tab remembers over a reload. */
interface Tab {
  current?: string;
  owned: string[];
  /** It was not running when this was written. A duplicated tab finds false, and so owns nothing. */
  closed: boolean;
}

const tab: Tab = { owned: [], closed: false };
try {
  const stored: Tab | null = JSON.parse(sessionStorage.getItem(TAB_KEY) ?? "null");
  Object.assign(tab, { current: stored?.current, owned: stored?.closed ? [...stored.owned] : [] });
} catch {
  // Without it the tab starts from a copy of the latest save, which loses nothing.
}
remember({});
addEventListener("pagehide", () => remember({ closed: true }));
addEventListener("pageshow", () => remember({ closed: false }));

function remember(change: Partial<Tab>): void {
  try {
    sessionStorage.setItem(TAB_KEY, JSON.stringify(Object.assign(tab, change)));
  } catch {
    // As above.
  }
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export function isOwned(id: string): boolean {
  return tab.owned.includes(id);
}

/** Makes it this tab's current save. */
export function writeSave(save: Save, scene: string): Promise<void> {
  remember({ current: save.id, owned: isOwned(save.id) ? tab.owned : [...tab.owned, save.id] });
  return write([save, scene]);
}

async function write(entry: [Save, string]): Promise<void> {
  const [save, scene] = entry;
  unwritten.set(save.id, entry);
  await setMany(Object.entries({ [`save/${save.id}`]: save, [`scene/${save.id}`]: scene }), store);
  if (unwritten.get(save.id) !== entry) return;
  unwritten.delete(save.id);
  if (stashed.delete(save.id)) localStorage.removeItem(STASH + save.id);
}

/**
 * A page that is closing gets no time to finish a write to the database, but local storage takes one at once.
 * Returns false if some of the user's work is in neither.
 */
export function stashUnwritten(): boolean {
  let safe = true;
  for (const [id, entry] of unwritten) {
    try {
      localStorage.setItem(STASH + id, JSON.stringify(entry));
      stashed.add(id);
    } catch {
      safe &&= !entry[0].precious;
    }
  }
  return safe;
}

/** Moves what closed pages have stashed to the database. One that cannot be read is kept there as damaged. */
async function unstash(): Promise<void> {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(STASH))) {
    const [id, text] = [key.slice(STASH.length), localStorage.getItem(key) ?? ""];
    let entry: [Save, string];
    try {
      const [save, scene] = JSON.parse(text);
      entry = [described(id, save), String(scene)];
    } catch {
      entry = [described(newId(), { time: Date.now() }), text];
    }
    const stored = await get<Save>(`save/${entry[0].id}`, store);
    if (!stored || stored.time <= entry[0].time) await write(entry);
    localStorage.removeItem(key);
  }
}

/** A save and the text of its scene. */
export async function readSave(id: string): Promise<[Save, string] | undefined> {
  const waiting = unwritten.get(id);
  if (waiting) return waiting;
  const [save, scene] = await getMany([`save/${id}`, `scene/${id}`], store);
  return scene === undefined ? undefined : [described(id, save), String(scene)];
}

/** The newest first. */
export async function listSaves(): Promise<Save[]> {
  const ids = (await keys<string>(store))
    .filter((key) => key.startsWith("scene/"))
    .map((key) => key.slice(6));
  const saves = await Promise.all(ids.map(async (id) => described(id, await get(`save/${id}`, store))));
  return saves.sort((a, b) => b.time - a.time);
}

/** A scene whose description is damaged is still listed, and kept. */
function described(id: string, stored: Partial<Save> | undefined): Save {
  return {
    title: "Untitled",
    time: 0,
    precious: true,
    ownLevel: true,
    ...(typeof stored === "object" ? stored : {}),
    id,
  };
}

/** The save that this tab had before a reload, or else the newest. */
export async function latestSave(): Promise<[Save, string] | undefined> {
  // With the database full, a stashed save is still read from memory.
  await unstash().catch(() => {});
  const own = tab.current === undefined ? undefined : await readSave(tab.current);
  const newest = own ? undefined : (await listSaves())[0];
  return newest ? readSave(newest.id) : own;
}

export function deleteSaves(ids: string[]): Promise<void> {
  return delMany(
    ids.flatMap((id) => [`save/${id}`, `scene/${id}`]),
    store,
  );
}

export async function clearSpareSaves(): Promise<void> {
  const spare = (await listSaves()).filter((save) => !save.precious && !isOwned(save.id));
  await deleteSaves(spare.slice(SPARE_SAVES).map(({ id }) => id));
}
