// An item's icon and colour, which follow from its name: `red_key` is a red key.

import type { Point } from "../core/scene";
import type { Palette } from "./palette";
import { type Pen, trace } from "./pen";

const KEY = /key/i;
const COIN = /coin/i;
const COLOUR_WORDS: Record<string, keyof Palette> = {
  red: "hazard",
  green: "goal",
  blue: "checkpoint",
  yellow: "pickup",
  gold: "pickup",
  purple: "missile",
  pink: "teleport",
  silver: "sensor",
};
const OTHER_COLOURS = ["ghost", "teleport", "goal", "missile", "checkpoint", "hazard"] as const;

export function itemColour(item: string, colours: Palette): string {
  const words = item.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  const named = Object.entries(COLOUR_WORDS).find(([word]) => words.includes(word))?.[1];
  if (named) return colours[named];
  if (/^(coin|key)$/i.test(item)) return colours.pickup;
  const sum = [...item].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return colours[OTHER_COLOURS[sum % OTHER_COLOURS.length] ?? "pickup"];
}

/** A key, a coin, or else a gem. */
export function drawItem({ ctx, colours }: Pen, item: string, at: Point, radius: number): void {
  ctx.save();
  ctx.translate(...at);
  ctx.scale(radius, radius);
  ctx.fillStyle = ctx.strokeStyle = itemColour(item, colours);
  ctx.beginPath();
  (KEY.test(item) ? drawKey : COIN.test(item) ? drawCoin : drawGem)(ctx);
  ctx.restore();
}

function drawKey(ctx: CanvasRenderingContext2D): void {
  ctx.arc(-0.48, 0, 0.38, 0, 2 * Math.PI);
  trace(ctx, [
    [-0.1, 0],
    [0.86, 0],
    [0.86, 0.42],
  ]);
  trace(ctx, [
    [0.42, 0],
    [0.42, 0.34],
  ]);
  ctx.lineWidth = 0.28;
  ctx.stroke();
}

function drawCoin(ctx: CanvasRenderingContext2D): void {
  ctx.arc(0, 0, 0.9, 0, 2 * Math.PI);
  ctx.fill();
  ctx.beginPath();
  ctx.arc(0, 0, 0.62, 0, 2 * Math.PI);
  trace(ctx, [
    [0, -0.26],
    [0, 0.26],
  ]);
  ctx.strokeStyle = "#fffa";
  ctx.lineWidth = 0.15;
  ctx.stroke();
}

function drawGem(ctx: CanvasRenderingContext2D): void {
  trace(ctx, [
    [-0.55, -0.75],
    [0.55, -0.75],
    [1, -0.2],
    [0, 0.95],
    [-1, -0.2],
  ]);
  ctx.fill();
  ctx.beginPath();
  trace(ctx, [
    [-0.42, -0.2],
    [0, -0.75],
    [0.42, -0.2],
    [0, 0.95],
  ]);
  ctx.fillStyle = "#fff6";
  ctx.fill();
}
