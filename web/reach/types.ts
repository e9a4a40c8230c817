// What passes between the page and the search's workers.

import type { Changes, Report, Span, UnderFire } from "../wasm/search/types";

export type {
  Answer,
  Changes,
  Finding,
  LimitMet,
  NearestMiss,
  Press,
  Report,
  Resolution,
  Route,
  Solution,
  Span,
  SurfaceReport as Surface,
  TargetReport as Target,
  Tried,
  UnderFire,
} from "../wasm/search/types";

/** What the page wants to know of the whole level now. Tunings are JSON. */
export interface Question {
  /** Goes up with each new level or movement. */
  id: number;
  /** The scene file, if its level is not the one that was last sent. */
  scene?: string;
  tuning: string;
  /** Inputs that reach a goal, if the search of the whole level found none by itself. */
  proof?: Span[];
  /** The tuning to compare with, if it differs. */
  reference?: string;
  /** The tuning with its missiles and knockback, if the level has launchers. */
  armed?: string;
}

export interface Charted {
  id: number;
  report: Report;
  changes?: Changes;
  leftOut: string[];
}

export interface Fired {
  id: number;
  armed: string;
  underFire: UnderFire;
}
