// The keys, the loop and the score. Hangtime does all of the movement.

import init, { Button, World } from "hangtime";
import { draw } from "./draw.js";

/** @type {Record<string, number>} */
const KEYS = {
  ArrowLeft: Button.Left,
  ArrowRight: Button.Right,
  ArrowUp: Button.Up,
  ArrowDown: Button.Down,
  Space: Button.Jump,
  ShiftLeft: Button.Run,
  KeyX: Button.Dash,
};
/** After a pause longer than this, in seconds, the game goes on rather than catch up. */
const LONGEST_FRAME = 0.1;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const status = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));
const picker = /** @type {HTMLInputElement} */ (document.querySelector("input"));

await init();
let game = start(await (await fetch(new URL("scene.json", import.meta.url))).text());
let held = 0;
let lastFrame = performance.now();
requestAnimationFrame(frame);

/** @param {string} text A scene file. If it is wrong, this throws an Error that names the field. */
function start(text) {
  const world = new World(text);
  const { level } = JSON.parse(text);
  status.textContent = "Reach the green goal.";
  return { text, world, level, before: world.player, owed: 0, tries: 1 };
}

/** @param {number} now */
function frame(now) {
  const { world } = game;
  // The world steps at its own rate, whatever the display's is.
  game.owed += Math.min(Math.max(now - lastFrame, 0) / 1000, LONGEST_FRAME) * world.tickRate;
  lastFrame = now;
  for (; game.owed >= 1; game.owed--) {
    game.before = world.player;
    world.stepWithEvents().forEach(react);
  }
  // Drawing between the last two ticks keeps the motion smooth.
  const [from, to] = [game.before, world.player];
  draw(canvas, world, game.level, [
    from.x + (to.x - from.x) * game.owed,
    from.y + (to.y - from.y) * game.owed,
  ]);
  requestAnimationFrame(frame);
}

/** @param {import("hangtime").WorldEvent} event */
function react({ type, tick, character }) {
  if (character !== 0) return;
  if (type === "respawn") {
    game.before = game.world.player;
    status.textContent = `Try ${++game.tries}.`;
  } else if (type === "goal") {
    status.textContent = `You made it in ${(tick / game.world.tickRate).toFixed(2)} s, on try ${game.tries}.`;
  }
}

/** @param {number} buttons */
function hold(buttons) {
  held = buttons;
  game.world.input(held);
}

/** @param {string} text */
function restart(text) {
  const old = game.world;
  game = start(text);
  old.free();
  hold(held);
}

addEventListener("keydown", (event) => {
  if (event.code === "KeyR") restart(game.text);
  const button = KEYS[event.code];
  if (!button || event.target === picker) return;
  event.preventDefault();
  hold(held | button);
});
addEventListener("keyup", (event) => hold(held & ~(KEYS[event.code] ?? 0)));
addEventListener("blur", () => hold(0));

picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  picker.blur();
  try {
    if (file) restart(await file.text());
  } catch (error) {
    status.textContent = String(error);
  }
});
