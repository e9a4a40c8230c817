// The places in the panels that the tool for a game's own loop fills, once it is loaded.

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Param } from "../core/wasm";

export interface LoopParts {
  Panel: ComponentType;
  /** Under a parameter's slider. */
  OwnNumbers: ComponentType<{ param: Param }>;
  /** In the Export tab. */
  Changes: ComponentType;
}

export const loopParts = signal<LoopParts | undefined>(undefined);

/** Its panel is open. */
export const wantsLoopParts = signal(false);
