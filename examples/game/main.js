// The keys, the loop and the status line.

import init, { Button } from "hangtime";
import { draw } from "./draw.js";
import { Game } from "./game.js";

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
let game = new Game(await (await fetch(new URL("scene.json", import.meta.url))).text(), say);
let held = 0;
/** Ticks that real time has asked for, and that have not been played. */
let owed = 0;
let lastFrame = performance.now();
requestAnimationFrame(frame);

/** @param {number} now */
function frame(now) {
  const seconds = Math.min(Math.max(now - lastFrame, 0) / 1000, LONGEST_FRAME);
  lastFrame = now;
  // The world steps at its own rate, whatever the display's is.
  for (owed += seconds * game.world.tickRate; owed >= 1; owed--) game.tick();
  draw(canvas, game, owed);
  requestAnimationFrame(frame);
}

/** @param {string} message */
function say(message) {
  status.textContent = message;
}

/** @param {number} buttons */
function hold(buttons) {
  held = buttons;
  game.world.input(held);
}

/** @param {string} text */
function restart(text) {
  const old = game.world;
  game = new Game(text, say);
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
    say(String(error));
  }
});
