// The page's end of the search: it asks again whenever the design changes, and keeps the latest answers.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Level } from "../core/scene";
import { params } from "../core/wasm";
import { sliderRange } from "../panels/ParamControl";
import { about, baseline, core, designText, level, pinned, tuning } from "../state/design";
import { notify } from "../state/notices";
import { showRun } from "../state/transport";
import type { Changes, Question, Reply, Report, Request, Route, Solution } from "./types";

/** The groups of parameters that the search takes no account of. */
const IDLE_GROUPS = ["Knockback", "Missiles", "Camera", "Effects"];

export const movementParams = params.filter(({ group }) => !IDLE_GROUPS.includes(group));

/** Whether the search runs and its results are drawn, whichever tab is open. */
export const enabled = signal(true);
/** The name of the parameter to solve for. */
export const solveFor = signal("");

export const results = signal<
  { id: number; report: Report; changes?: Changes; leftOut: string[] } | undefined
>(undefined);
export const solution = signal<Solution | undefined>(undefined);
/** The route that was last put on the timeline, while the design is still the one that it was found in. */
export const watched = signal<Route | undefined>(undefined);

const latestId = signal(0);
/** Whether the results are final, and for the design as it is now. */
export const isSettled = computed(() => results.value?.id === latestId.value && results.value.report.done);
export const hasGoal = computed(() => level.value.blocks.some(({ kind }) => kind === "goal"));

/** A tuning as JSON, without what the search ignores, so that a change to that asks nothing. */
function movement(values: Record<string, unknown>, without?: string): string {
  return JSON.stringify(
    values,
    movementParams.map(({ name }) => name).filter((name) => name !== without),
  );
}

const present = computed(() => movement(tuning.value));
const compared = computed(() => movement(pinned.value ?? baseline.value));
/** Whether there is another tuning to show gains and losses against. */
export const isRetuned = computed(() => present.value !== compared.value);
const tickRate = computed(() => about.value.tick_rate);
const solving = computed(() => {
  const param = movementParams.find(({ name }) => name === solveFor.value);
  if (!param || !hasGoal.value) return undefined;
  return JSON.stringify({
    param: param.name,
    range: sliderRange(param),
    tuning: movement(tuning.value, param.name),
  });
});

let worker: Worker | undefined;
/** What the worker has been sent, and the first questions that were about that level and that solving. */
let sent: { level?: Level; tickRate?: number; solving?: string } = {};
const since = { level: 0, solving: 0 };

effect(() => {
  if (!enabled.value) return stop();
  const now = { level: level.value, tickRate: tickRate.value, solving: solving.value };
  const isNewLevel = now.level !== sent.level || now.tickRate !== sent.tickRate;
  const id = latestId.peek() + 1;
  const question: Question = {
    id,
    scene: isNewLevel ? untracked(() => designText.value) : undefined,
    tuning: present.value,
    reference: isRetuned.value ? compared.value : undefined,
    solve: now.solving && JSON.parse(now.solving),
  };
  if (isNewLevel) since.level = id;
  if (isNewLevel || now.solving !== sent.solving) [since.solving, solution.value] = [id, undefined];
  [sent, latestId.value] = [now, id];
  send({ question });
});

// An old picture stands until the new one comes, but not over another scene.
effect(() => {
  void core.value;
  results.value = undefined;
});

effect(() => {
  void [present.value, level.value];
  watched.value = undefined;
});

export function watch(route: Route): void {
  batch(() => {
    showRun(route.inputs);
    watched.value = route;
  });
}

/** Asks for a route to `x` on one of the surfaces in the results, and watches it. */
export function watchRouteTo(surface: number, x: number): void {
  send({ route: { id: results.peek()?.id ?? 0, surface, x } });
}

function send(request: Request): void {
  if (!worker) {
    worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
    worker.onerror = () => receive({ error: "it could not be loaded. Check the connection and try again." });
  }
  worker.postMessage(request);
}

function receive(reply: Reply): void {
  if ("error" in reply) {
    notify({ text: `The search stopped: ${reply.error}`, problem: true });
    enabled.value = false;
  } else if ("route" in reply) {
    watch(reply.route);
  } else if ("solution" in reply) {
    if (reply.id >= since.solving) solution.value = reply.solution;
  } else if (reply.id >= since.level) {
    results.value = reply;
  }
}

/** Ending the worker also gives back its memory. */
function stop(): undefined {
  worker?.terminate();
  [worker, sent, results.value, solution.value, watched.value] = [
    undefined,
    {},
    undefined,
    undefined,
    undefined,
  ];
}
