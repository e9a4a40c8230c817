// A seeded game as Tiled would save it.

import { course } from "./courses.mjs";
import { sideScroller } from "./worlds.mjs";

const TILE = 16;
const COINS = 20;
const LAYERS = { solid: "Ground", one_way: "One-way", hazard: "Spikes" };

/**
 * The TMX text of one level. Side-scrollers of 200 × 16 tiles take turns with rooms of 40 × 23.
 * @param {number} seed
 */
export function level(seed) {
  const isRoom = seed % 2 === 0;
  const [columns, rows] = isRoom ? [40, 23] : [200, 16];
  /** @type {{ spawn: [number, number], blocks: { kind: string, rect: [number, number, number, number] }[] }} */
  const { spawn, blocks } = JSON.parse(
    isRoom ? course([columns, rows], TILE, seed) : sideScroller(seed),
  ).level;
  const size = `width="${columns}" height="${rows}"`;
  const boxes = (/** @type {string} */ wanted) =>
    blocks.filter(({ kind }) => kind === wanted).map(({ rect }) => rect);

  const layers = Object.entries(LAYERS).map(([kind, name]) => {
    const cells = new Uint8Array(columns * rows);
    for (const [x, y, width, height] of boxes(kind)) {
      for (let top = Math.max(y, 0); top < y + height; top += TILE) {
        const start = (top / TILE) * columns;
        cells.fill(1, start + x / TILE, start + Math.min((x + width) / TILE, columns));
      }
    }
    return `<layer name="${name}" ${size}><data encoding="csv">${cells.join()}</data></layer>`;
  });
  /** @type {(type: string, box: number[]) => string} */
  const object = (type, [x, y, width, height]) =>
    `<object type="${type}" x="${x}" y="${y}" width="${width}" height="${height}"/>`;
  const floors = boxes("solid").filter(([, y, width]) => y > 2 * TILE && width > 2 * TILE);
  const objects = [
    object("Player", [...spawn, 0, 0]),
    ...boxes("goal").map((box) => object("Exit", box)),
    ...floors.slice(0, COINS).map(([x, y]) => object("Coin", [x + TILE, y - 2 * TILE, TILE, TILE])),
  ];
  return `<map orientation="orthogonal" ${size} tilewidth="${TILE}" tileheight="${TILE}">${layers.join("")}
    <objectgroup name="Things">${objects.join("")}</objectgroup></map>`;
}
