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
  /** The save that was open before this one, which undo goes back to. */
  previous?: string;
  baseline?: Tuning;
  pinned?: Tuning;
}

/** How many saves that hold nothing new are kept. */
const SPARE_SAVES = 12;
const TAB_KEY = "hangtime.tab";

const store = createStore("hangtime", "saves");
/** What has not reached the database, so that undo works without one. */
const unwritten = new Map<string, [Save, string]>();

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
export async function writeSave(save: Save, scene: string): Promise<void> {
  const entry: [Save, string] = [save, scene];
  unwritten.set(save.id, entry);
  remember({ current: save.id, owned: isOwned(save.id) ? tab.owned : [...tab.owned, save.id] });
  await setMany(
    [
      [`save/${save.id}`, save],
      [`scene/${save.id}`, scene],
    ],
    store,
  );
  if (unwritten.get(save.id) === entry) unwritten.delete(save.id);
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
  return { title: "Untitled", time: 0, precious: true, ...(typeof stored === "object" ? stored : {}), id };
}

/** The save that this tab had before a reload, or else the newest. */
export async function latestSave(): Promise<[Save, string] | undefined> {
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
