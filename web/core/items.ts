// The items that a level's pick-ups give.

import type { Block, Level } from "./scene";

/** How many there are of each item. */
export type Items = ReadonlyMap<string, number>;

export const USUAL_ITEM = "coin";

export function itemOf(pickup: Block): string {
  return pickup.item ?? USUAL_ITEM;
}

const stocks = new WeakMap<Level, Items>();

/** All that can be collected in a level, in the order of its blocks. */
export function stockOf(level: Level): Items {
  const known = stocks.get(level);
  if (known) return known;
  const stock = new Map<string, number>();
  for (const item of level.blocks.filter(({ kind }) => kind === "pickup").map(itemOf))
    stock.set(item, (stock.get(item) ?? 0) + 1);
  stocks.set(level, stock);
  return stock;
}
