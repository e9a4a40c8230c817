// What passes between the page and the search worker.

import type { Changes, Report, Route, Solution } from "../wasm/search/types";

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

/** A route to a surface of the search that answered question `id`. */
export interface RouteRequest {
  id: number;
  surface: number;
  x: number;
}

export type Request = { question: Question } | { route: RouteRequest };

export type Reply =
  | { id: number; report: Report; changes?: Changes; leftOut: string[] }
  | { id: number; param: string; solution: Solution }
  | { route: Route }
  | { error: string };
