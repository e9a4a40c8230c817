// Draws a world in flat colours, with the camera on the player.

import { MissileRow } from "hangtime";

const COLOURS = {
  solid: "#56627f",
  one_way: "#9aa7c7",
  hazard: "#ef5d6c",
  goal: "#5fd68f",
  ladder: "#8a6f4d",
  spring: "#6cc5f0",
};
/** The view is this many bodies high, so that a scene of any scale fits. */
const VIEW_HEIGHT = 15;

/**
 * @typedef {{ kind: keyof typeof COLOURS, rect?: [number, number, number, number], polygon?: [number, number][] }} Block
 * @param {HTMLCanvasElement} canvas
 * @param {import("hangtime").World} world
 * @param {{ blocks: Block[], launchers?: { at: [number, number] }[] }} level
 * @param {[number, number]} feet
 */
export function draw(canvas, world, level, [x, y]) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { body_width, body_height, missile_radius } = world.tuning;
  const zoom = canvas.height / (VIEW_HEIGHT * body_height);
  const [width, height] = [canvas.width / zoom, canvas.height / zoom];
  const [left, top] = [x - width * 0.4, y - height * 0.65];
  pen.reset();
  pen.setTransform(zoom, 0, 0, zoom, -left * zoom, -top * zoom);

  for (const { id, offset } of world.blocksNear([left, top], [width, height])) {
    const { kind, rect, polygon } = /** @type {Block} */ (level.blocks[id]);
    pen.save();
    pen.translate(...offset);
    pen.beginPath();
    if (rect) pen.rect(...rect);
    for (const corner of polygon ?? []) pen.lineTo(...corner);
    pen.fillStyle = COLOURS[kind];
    pen.fill();
    pen.restore();
  }

  for (const { at } of level.launchers ?? []) disc(pen, ...at, body_height / 3, COLOURS.one_way);
  for (const dummy of world.dummies) disc(pen, dummy.x, dummy.y, dummy.radius, COLOURS.ladder);
  const missiles = world.readMissiles();
  for (let row = 0; row < missiles.length; row += MissileRow.Length) {
    const column = (/** @type {number} */ index) => /** @type {number} */ (missiles[row + index]);
    disc(pen, column(MissileRow.X), column(MissileRow.Y), Math.max(missile_radius, 2), COLOURS.hazard);
  }

  pen.fillStyle = "#ffc857";
  pen.fillRect(x - body_width / 2, y - body_height, body_width, body_height);
  disc(pen, x + (world.player.facing * body_width) / 5, y - body_height * 0.7, body_width / 8, "#14171f");
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} colour
 */
function disc(pen, x, y, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}
