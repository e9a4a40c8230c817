// What a tab remembers over a reload, and what a new one starts from. This file needs no wasm.

import { type Browser, recall, remember } from "./browser";
import type { Steps } from "./history";
import type { Library } from "./library";
import { migrateVersion1 } from "./version1";

export interface Place {
  /** The id of the open work. */
  open: string;
  steps?: Steps;
  /** The time of each work's revision as this tab left it. The steps fit no other. */
  left?: Record<string, number>;
}

const KEY = "hangtime.place";

export function rememberPlace(browser: Browser, place: Place): void {
  remember(browser, "localStorage", KEY, { open: place.open });
  if (!remember(browser, "sessionStorage", KEY, place))
    remember(browser, "sessionStorage", KEY, { open: place.open });
}

/** Brings the library up to date, and gives this tab's last place, or else that of any tab. */
export async function lastPlace(library: Library): Promise<Place | undefined> {
  const migrated = await migrateVersion1(library);
  await library.recover();
  const newest = async () => (await library.list()).find(({ deleted }) => !deleted)?.id;
  const place =
    recall<Place>(library.browser, "sessionStorage", KEY) ??
    migrated ??
    recall<Place>(library.browser, "localStorage", KEY);
  const open = place?.open ?? (await newest());
  return open === undefined ? undefined : { ...place, open };
}
