// The colours, and two shapes that everything is made of.

export const COLOURS = {
  skyTop: "#1b2452",
  skyBottom: "#e58f7b",
  farHills: "#6b5283",
  nearHills: "#453c6d",
  earth: "#272845",
  grass: "#58c08a",
  wood: "#b9835a",
  dust: "#e6e9f0",
  gold: "#ffd25e",
  hazard: "#ff5d73",
  spring: "#6cc5f0",
  flag: "#6cc5f0",
  goal: "#6ff0a4",
  enemy: "#c678f0",
  player: "#fff3dc",
  ink: "#14171f",
};

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {number} x
 * @param {number} y
 * @param {number} across
 * @param {number} [down]
 */
export function oval(pen, colour, x, y, across, down = across) {
  pen.beginPath();
  pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {readonly [number, number, number, number]} rect
 * @param {number | number[]} [radii]
 */
export function box(pen, colour, rect, radii = 0) {
  pen.beginPath();
  pen.roundRect(...rect, radii);
  pen.fillStyle = colour;
  pen.fill();
}
