// Solving for a parameter. The Rust solver says which values to try, and a pool of workers tries them.

import { computed, effect, signal } from "@preact/signals";
import { tuning } from "../state/work";
import {
  built,
  fail,
  hasGoal,
  movementParams,
  present,
  startVerdictWorker,
  type VerdictWorker,
  valuesOf,
} from "./design";
import type { Solution, Tried } from "./types";

/** Each may take as much memory as a search does. */
const MOST_WORKERS = 4;

/** The name of the parameter to solve for. */
export const solveFor = signal("");
export const solution = signal<Solution | undefined>(undefined);

const isWanted = computed(() => solveFor.value !== "" && hasGoal.value);
const otherValues = computed(() =>
  valuesOf(
    tuning.value,
    movementParams.filter(({ name }) => name !== solveFor.value),
  ),
);
/** The answers so far. They still hold when the parameter's own slider moves. */
const answers = computed((): Tried[] => {
  void [built.value, solveFor.value, otherValues.value];
  return [];
});

/** Solves while a parameter is chosen. Returns the function that stops it. */
export function solve(): () => void {
  return effect(() => {
    if (!isWanted.value) return;
    const size = Math.min(navigator.hardwareConcurrency, MOST_WORKERS);
    const pool = Array.from({ length: size }, startVerdictWorker);
    let sent: object | undefined;
    const stops = [
      effect(() => {
        void answers.value;
        solution.value = undefined;
      }),
      effect(() => {
        const { scene } = built.value;
        const isNewLevel = sent !== built.value;
        sent = built.value;
        for (const worker of pool)
          worker.call((calls) => (isNewLevel ? calls.open(scene) : calls.stop())).catch(fail);
        const run = new AbortController();
        tryValues(pool, present.value, solveFor.value, answers.value, run.signal).catch(fail);
        return () => run.abort();
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      for (const worker of pool) worker.close();
      solution.value = undefined;
    };
  });
}

async function tryValues(
  pool: VerdictWorker[],
  values: string,
  param: string,
  known: Tried[],
  run: AbortSignal,
): Promise<void> {
  /** Shows the solution so far, and gives the values that it waits for. */
  const review = async (): Promise<number[]> => {
    const found = await pool[0]?.call((calls) => calls.solution(values, param, known));
    if (!found || run.aborted) return [];
    // A finished solution stands while the value that its slider has moved to is tried.
    if (found.untried.length === 0 || solution.peek()?.untried.length !== 0) solution.value = found;
    return [...found.untried];
  };
  const drain = async (worker: VerdictWorker, round: number[]): Promise<void> => {
    const value = round.shift();
    if (value === undefined) return;
    const answer = await worker.call((calls) => calls.answer(values, param, value));
    if (!answer || run.aborted) return;
    known.push({ value, answer });
    review().catch(fail);
    return drain(worker, round);
  };
  for (let round = await review(); round.length > 0; round = await review()) {
    await Promise.all(pool.map((worker) => drain(worker, round)));
    if (run.aborted) return;
  }
}
