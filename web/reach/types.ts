// What passes between the page and the search worker.

import type { Changes, Report, Solution } from "../wasm/search/types";

export type {
  Changes,
  Press,
  Report,
  Resolution,
  Route,
  Solution,
  SurfaceReport as Surface,
} from "../wasm/search/types";

/** What the page wants to know now. Tunings are JSON. */
export interface Question {
  /** Goes up with each question. */
  id: number;
  /** The scene file, if its level is not the one that was last sent. */
  scene?: string;
  tuning: string;
  /** The tuning to compare with, if it differs. */
  reference?: string;
  /** Its tuning leaves out the parameter, so that moving that slider does not start it again. */
  solve?: { param: string; range: [number, number]; tuning: string };
}

export type Reply =
  | { id: number; report: Report; changes?: Changes; leftOut: string[] }
  | { id: number; param: string; solution: Solution };
