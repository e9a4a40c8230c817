// Runs the searches away from the page's thread, in slices, and posts what they have found so far.
// The present tuning goes first, then the one to compare with, then solving.

import { expose } from "comlink";
import init, { type Reach, type Reached, SearchLevel, type Solve } from "../wasm/search/search.js";
import type { Question, Reply, Route } from "./types";

/** Milliseconds of work between two looks at the messages, and between two partial results. */
const SLICE = 8;
const REPORT_EVERY = 150;

interface Task {
  run(milliseconds: number): boolean;
  free(): void;
}

/** One search, which is started again only when what it depends on has changed. */
class Job<Search extends Task> {
  search?: Search;
  #key?: string;
  #start?: () => Search;
  isBusy = false;

  /** Without a key there is nothing to do. Returns whether the key is new. */
  want(key?: string, start?: () => Search): boolean {
    if (key === this.#key) return false;
    this.forget();
    [this.#key, this.#start, this.isBusy] = [key, start, key !== undefined];
    return true;
  }

  forget(): void {
    this.search?.free();
    this.search = undefined;
  }

  run(): void {
    this.search ??= this.#start?.();
    this.isBusy = this.search?.run(SLICE) ?? false;
  }
}

const [current, reference, solving] = [new Job<Reach>(), new Job<Reach>(), new Job<Solve>()];
let level: SearchLevel;
let reached: Reached | undefined;
/** The question that is being answered, and a later one. */
let asked: Question;
let waiting: Question | undefined;
let reportDue = 0;

let reply: (message: Reply) => void;

function take(question: Question): void {
  asked = question;
  const { scene, tuning, solve } = question;
  if (scene !== undefined) {
    for (const job of [current, reference, solving]) job.want();
    level?.free();
    level = new SearchLevel(scene);
  }
  if (reference.want(question.reference, () => level.search(question.reference ?? "")) || scene) {
    reached?.free();
    reached = undefined;
  }
  current.want(tuning, () => level.search(tuning));
  solving.want(
    JSON.stringify(solve),
    solve && (() => level.solve(solve.tuning, solve.param, ...solve.range)),
  );
  reportDue = performance.now() + REPORT_EVERY;
  if (!current.isBusy) reportReach();
  if (!solving.isBusy) reportSolution();
}

function reportReach(): void {
  const { search } = current;
  if (!search) return;
  // Until it is done, what it has not found yet would look lost.
  const changes = reached && !current.isBusy ? JSON.parse(search.changes(reached)) : undefined;
  reply({ id: asked.id, report: JSON.parse(search.report()), changes, leftOut: level.leftOut() });
}

function reportSolution(): void {
  const [{ search }, { id, solve }] = [solving, asked];
  if (search && solve) reply({ id, param: solve.param, solution: JSON.parse(search.report()) });
}

/** Does one slice of work. Returns whether there is more. */
function work(): boolean {
  // While a slider moves, each search gets as far as its first report, or the picture would never change.
  if (waiting && (!current.isBusy || waiting.scene !== undefined)) takeWaiting();
  const job = [current, reference, solving].find(({ isBusy }) => isBusy);
  job?.run();
  if (job === reference && !reference.isBusy) {
    reached = reference.search?.reached();
    reference.forget();
  }
  if (job && (!job.isBusy || performance.now() >= reportDue)) {
    if (job === solving) reportSolution();
    else if (job === current || !job.isBusy) reportReach();
    reportDue = performance.now() + REPORT_EVERY;
    takeWaiting();
  }
  return job !== undefined;
}

function takeWaiting(): void {
  const question = waiting;
  waiting = undefined;
  if (question) take(question);
}

let isWorking = false;
const loop = new MessageChannel();

/** Unlike a timer, a message to itself lets calls in without any delay. */
function letCallsIn(): Promise<unknown> {
  loop.port2.postMessage(null);
  return new Promise((resume) => (loop.port1.onmessage = resume));
}

const calls = {
  listen(listener: (message: Reply) => void): void {
    reply = listener;
  },

  /** The call that finds it idle lasts until it is idle again, and so fails if a search does. */
  async ask(question: Question): Promise<void> {
    waiting = { ...question, scene: question.scene ?? waiting?.scene };
    if (isWorking) return;
    isWorking = true;
    await init();
    while (work()) await letCallsIn();
    isWorking = false;
  },

  /** A route to `x` on a surface of the search that answered question `id`. */
  route(id: number, surface: number, x: number): Route | null {
    return id === asked.id && current.search ? JSON.parse(current.search.route(surface, x)) : null;
  },
};

export type Calls = typeof calls;

expose(calls);
