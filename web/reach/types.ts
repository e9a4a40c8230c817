// What passes between the page and the search worker. crates/analysis/src/reach describes each result.

import type { Point, Span } from "../core/scene";

export interface Press {
  tick: number;
  move: "jump" | "air_jump" | "wall_jump" | "dash" | "drop";
  at: Point;
  early: number;
  late: number;
  hard: boolean;
}

export interface Route {
  ticks: number;
  presses: Press[];
  /** Slack is measured no further than this. */
  most_slack: number;
  inputs: Span[];
}

export interface Resolution {
  ticks: number;
  pixels: number;
}

export interface Surface {
  ends: [left: Point, right: Point];
  block: number;
  moves: boolean;
  standing: "unreached" | "reached" | "trap";
}

export type Verdict =
  | { verdict: "reachable"; route: Route }
  | {
      verdict: "no_route";
      resolution: Resolution;
      nearest_miss: { distance: number; at: Point; route: Route } | null;
    }
  | { verdict: "undecided" | "no_goal" };

export type Report = Verdict & {
  done: boolean;
  ran_out: boolean;
  surfaces: Surface[];
  surface_resolution: Resolution | null;
};

export interface Changes {
  gained: Surface[];
  lost: Surface[];
}

export interface Solution {
  stretches: { from: number; to: number; verdict: "reachable" | "no_route" | "undecided" }[];
  /** Such as "from 512 up". */
  phrase: string;
  spacing: number;
  done: boolean;
}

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
