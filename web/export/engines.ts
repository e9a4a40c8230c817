// The engines to choose from, and the export for the one that is chosen.

import { computed } from "@preact/signals";
import { explain } from "../state/notices";
import { preference } from "../state/preferences";
import { work } from "../state/work";
import init, { box2dDefaults, exportScene } from "../wasm/export/export.js";
import type { Box2DWorld as Settings } from "../wasm/export/types";

await init();

export const ENGINES = {
  godot4: { label: "Godot 4", help: "A script for a CharacterBody2D, with every number in the inspector." },
  godot3: { label: "Godot 3", help: "A script for a KinematicBody2D, with every number in the inspector." },
  phaser: { label: "Phaser", help: "A controller for a sprite with Arcade physics." },
  box2d: {
    label: "Box2D",
    help: "Values for a rigid body in Unity, Cocos or LÖVE. Enter your game's settings.",
  },
  json: { label: "JSON", help: "Every parameter, for the hangtime package and for hangtime check --tuning." },
};

export type Engine = keyof typeof ENGINES;

/** The settings of the game's physics. One that is missing has its default. */
export type Box2dWorld = { [Name in keyof Settings]?: number };

export const defaultWorld: Box2dWorld = JSON.parse(box2dDefaults());

export const engine = preference<Engine>("export.engine", "godot4", (name) => Object.hasOwn(ENGINES, name));
export const world = preference<Box2dWorld>("export.box2d", {}, (stored) =>
  Object.keys(stored).every((key) => key in defaultWorld),
);

export interface Exported {
  text: string;
  fileName: string;
  leftOut: string[];
}

/** The export of the scene as it is now, or why there is none. */
export const exported = computed((): Exported | { problem: string } => {
  try {
    const settings = engine.value === "box2d" ? world.value : {};
    const result = exportScene(work.designText.value, engine.value, JSON.stringify(settings));
    const { text, fileName, leftOut } = result;
    result.free();
    return { text, fileName, leftOut };
  } catch (error) {
    return { problem: explain(error) };
  }
});
