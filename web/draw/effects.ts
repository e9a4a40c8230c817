// Dust, bursts and the shake after a hit. Reduced motion switches them all off.

import { Flag, type Frame, Happened, type Happenings, LOST } from "../core/frame";
import type { Point } from "../core/scene";
import { reducedMotion } from "../state/preferences";
import { scale, tickRate, tuning } from "../state/work";
import type { View } from "./layers";
import { palette } from "./palette";
import { disc, faded } from "./pen";

interface Speck {
  x: number;
  y: number;
  vx: number;
  vy: number;
  /** From 1 down to 0. */
  life: number;
  colour: string;
}

const MOST_SPECKS = 300;
/** Seconds. */
const LIFETIME = 0.45;
const SHAKE_TIME = 0.25;
/** Specks a second from running or sliding, at dust 1. */
const TRAIL_RATE = 14;

let specks: Speck[] = [];
/** From 1 down to 0. */
let shake = 0;

/** `spread` is how fast they scatter along each axis, in pixels a second at the usual scale. */
export function puff([x, y]: Point, count: number, spread: Point, colour: string): void {
  const scatter = (speed: number) => (Math.random() * 2 - 1) * speed * scale.peek();
  for (let left = count; left > Math.random() && specks.length < MOST_SPECKS; left--) {
    specks.push({
      x,
      y,
      vx: scatter(spread[0]),
      vy: scatter(spread[1]) - 25 * scale.peek(),
      life: 1,
      colour,
    });
  }
}

export function raiseDust({ happened, bursts }: Happenings, { player }: Frame): void {
  if (reducedMotion.peek()) return;
  const { dust, run_speed } = tuning.peek();
  const colours = palette();
  const feet: Point = [player.x, player.y];
  const middle: Point = [player.x, player.y - player.height / 2];
  const perTick = (dust * TRAIL_RATE) / tickRate.peek();

  if (happened & (Happened.land | Happened.jump | Happened.spring))
    puff(feet, 7 * dust, [110, 18], colours.muted);
  if (player.flags & Flag.grounded && Math.abs(player.vx) > run_speed / 2)
    puff(feet, perTick, [20, 12], colours.muted);
  if (player.flags & (Flag.wallLeft | Flag.wallRight) && player.vy > 0)
    puff(middle, perTick, [20, 12], colours.muted);
  if (player.flags & Flag.dashing) puff(middle, 8 * perTick, [30, 30], colours.hero);
  if (happened & (LOST | Happened.respawn)) puff(middle, 16, [190, 190], colours.hero);
  if (happened & Happened.goal) puff(middle, 50, [320, 320], colours.goal);
  if (happened & Happened.teleport) puff(middle, 22, [210, 210], colours.teleport);
  for (const { x, y, hit } of bursts)
    puff([x, y], hit ? 10 : 4, hit ? [170, 170] : [70, 70], colours.missile);
  if (happened & Happened.hit) shake = 1;
}

export function drawEffects(view: View): void {
  const drag = Math.exp(-5 * view.seconds);
  specks = specks.filter((speck) => speck.life > 0);
  for (const speck of specks) {
    Object.assign(speck, {
      x: speck.x + speck.vx * view.seconds,
      y: speck.y + speck.vy * view.seconds,
      vx: speck.vx * drag,
      vy: speck.vy * drag,
      // They clear away when paused too, so as not to hide the trail.
      life: speck.life - (view.seconds || 1 / 60) / LIFETIME,
    });
    const life = Math.max(speck.life, 0);
    faded(view, 0.6 * life, () =>
      disc(view, [speck.x, speck.y], (1 + 2.2 * life) * view.detail, speck.colour),
    );
  }
}

/** How far the view is thrown on this frame. */
export function shakeOffset(seconds: number): Point {
  shake = seconds > 0 ? Math.max(0, shake - seconds / SHAKE_TIME) : 0;
  const size = shake * shake * tuning.peek().hit_shake;
  return [size * Math.sin(shake * 47), size * Math.cos(shake * 31)];
}
