// The kinds of block, and the fields that each has.

import { type Block, boundsOf, type Kind } from "../core/scene";

export const KINDS: Record<Kind, string> = {
  solid: "Solid",
  one_way: "One-way",
  hazard: "Hazard",
  spring: "Spring",
  ladder: "Ladder",
  goal: "Goal",
  pickup: "Pick-up",
  door: "Door",
  checkpoint: "Checkpoint",
  teleport: "Teleport",
  sensor: "Sensor",
};

/** What a block starts with where its kind must have a value. */
export interface Usual {
  springPower: number;
  /** What opens a door. */
  item: string;
  /** The size of the grid, in pixels. */
  grid: number;
}

/** The block as another kind. It keeps only the fields that this kind has, and gains those that it must have. */
export function asKind(block: Block, kind: Kind, usual: Usual): Block {
  const { name, rect, polygon, path, ground, crumble, grip, belt, power, through, item, needs, button } =
    block;
  const [left, top, width, height] = boundsOf(block);
  const needsAny = Object.values(needs ?? {}).some((count) => count > 0);
  const fields: Record<Kind, Partial<Block>> = {
    solid: { ground, crumble, grip, belt },
    one_way: { crumble, grip, belt },
    hazard: {},
    spring: { power: power ?? usual.springPower },
    ladder: { through },
    goal: { needs },
    pickup: { item },
    door: { needs: needsAny ? needs : { [usual.item]: 1 } },
    checkpoint: {},
    teleport: { to: block.to ?? [left + width / 2 + 8 * usual.grid, top + height], button },
    sensor: {},
  };
  return { kind, name, rect, polygon, ...fields[kind], path };
}
