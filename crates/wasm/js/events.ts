import type { Vector } from "./types.js";

/** The types that carry nothing more, in the order of their numbers in src/sim/rows.rs. */
const PLAIN = ["dash", "land", "goal", "hazard", "fell", "crush", "respawn", "knockback_end"] as const;

type Details =
  | { type: "jump"; air: boolean; wall: boolean }
  | { type: "contact_begin"; id: number; point: Vector; normal: Vector; impact_speed: number }
  | { type: "contact_end" | "spring"; id: number }
  | { type: "missile_hit"; point: Vector; direction: Vector }
  | { type: "missile_end"; point: Vector; expired: boolean }
  | { type: (typeof PLAIN)[number] };

/** Something that happened. The types and fields are those of `hangtime run`; `id` is a block's index. */
export type WorldEvent = Details & {
  /** The tick that it happened on. */
  tick: number;
  /** The character that it happened to, or that the missile was chasing. The player is 0. */
  character: number | null;
  /** The dummy, if it was not a character. */
  dummy: number | null;
};

const ROW_LENGTH = 10;

export function toEvents(table: Float64Array): WorldEvent[] {
  const events: WorldEvent[] = [];
  for (let row = 0; row < table.length; row += ROW_LENGTH) {
    const column = (index: number) => table[row + index] as number;
    const subject = (index: number) => (column(index) < 0 ? null : column(index));
    events.push(
      Object.assign(details(column), { tick: column(1), character: subject(2), dummy: subject(3) }),
    );
  }
  return events;
}

function details(column: (index: number) => number): Details {
  const [first, second] = [column(4), column(5)];
  const vector = (index: number): Vector => [column(index), column(index + 1)];
  switch (column(0)) {
    case 0:
      return { type: "jump", air: first === 1, wall: second === 1 };
    case 1:
      return { type: "contact_begin", id: first, point: vector(6), normal: vector(8), impact_speed: second };
    case 2:
      return { type: "contact_end", id: first };
    case 3:
      return { type: "spring", id: first };
    case 4:
      return { type: "missile_hit", point: vector(6), direction: vector(8) };
    case 5:
      return { type: "missile_end", point: vector(6), expired: first === 1 };
    default:
      return { type: PLAIN[column(0) - 6] as (typeof PLAIN)[number] };
  }
}
