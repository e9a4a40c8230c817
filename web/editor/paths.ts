// Edits of a moving block's path. A timed path keeps one time for each of its legs.

import { type Block, distance, type Point } from "../core/scene";

export type Path = NonNullable<Block["path"]>;

const HOME: Point = [0, 0];
/** How long a new leg that goes nowhere takes, in seconds. */
const PAUSE = 1;

/** The seconds that each leg takes at the path's speed, to a hundredth. */
function secondsAtSpeed({ by, speed, loop }: Path): number[] {
  return (loop ? [...by, HOME] : by).map((to, leg) => {
    const seconds = distance(by[leg - 1] ?? HOME, to) / speed;
    return seconds > 0 && seconds < Infinity ? Math.ceil(100 * seconds) / 100 : PAUSE;
  });
}

export function isTimed(path: Path): boolean {
  return Boolean(path.seconds?.length);
}

export function withTiming(path: Path, timed: boolean): Path {
  return { ...path, seconds: timed ? secondsAtSpeed(path) : undefined };
}

/** `next` with the times of the first `kept` legs of `path`. Its other legs go at its speed. */
function retimed(path: Path, next: Path, kept: number): Path {
  if (!isTimed(path)) return next;
  return {
    ...next,
    seconds: secondsAtSpeed(next).map((usual, leg) => (leg < kept ? (path.seconds?.[leg] ?? usual) : usual)),
  };
}

export function withLoop(path: Path, loop: boolean): Path {
  return retimed(path, { ...path, loop: loop || undefined }, path.by.length);
}

/** With one more stop, `step` on from the last. */
export function withStop(path: Path, [dx, dy]: Point): Path {
  const [x, y] = path.by.at(-1) ?? HOME;
  return retimed(path, { ...path, by: [...path.by, [x + dx, y + dy]] }, path.by.length);
}

/** Without its last stop. There is no path once that was the only one. */
export function withoutStop(path: Path): Path | undefined {
  const by = path.by.slice(0, -1);
  return by.length > 0 ? retimed(path, { ...path, by }, by.length) : undefined;
}
