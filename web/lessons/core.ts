// Loads the lessons' module.

import init, { Lab } from "../wasm/lessons/lessons.js";
import type * as Wire from "../wasm/lessons/types";

await init();

export { Lab };

/** The buttons that a lesson has controls for. */
export type Control = Extract<Wire.Button, "left" | "right" | "jump" | "lift">;
export type Experiment = Omit<Wire.Experiment, "buttons"> & { buttons: Control[] };
export type { Dial, Frame, Mark, Setting, Shown as Lane } from "../wasm/lessons/types";
