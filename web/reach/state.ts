// The page's end of the search: it asks again whenever the design changes, and keeps the latest answers.

import { batch, computed, effect, signal } from "@preact/signals";
import { proxy } from "comlink";
import { Connection } from "../core/remote";
import type { Level } from "../core/scene";
import { params } from "../core/wasm";
import { sliderRange } from "../panels/ParamControl";
import { report } from "../state/notices";
import { baseline, level, pinned, tickRate, transport, tuning, work } from "../state/work";
import type { Changes, Question, Reply, Report, Route, Solution } from "./types";
import type { Calls } from "./worker";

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
const solving = computed(() => {
  const param = movementParams.find(({ name }) => name === solveFor.value);
  if (!param || !hasGoal.value) return undefined;
  return JSON.stringify({
    param: param.name,
    range: sliderRange(param),
    tuning: movement(tuning.value, param.name),
  });
});

let worker: Connection<Calls> | undefined;

/** Asks again whenever the design changes. Returns the function that stops it and gives back its memory. */
export function search(): () => void {
  const connection = new Connection<Calls>(
    new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
  );
  worker = connection;
  /** What the worker has been sent, and the first questions that were about that level and that solving. */
  let sent: { level?: Level; tickRate?: number; solving?: string } = {};
  const since = { level: 0, solving: 0 };
  const receive = (reply: Reply) => {
    if ("solution" in reply) {
      if (reply.id >= since.solving) solution.value = reply.solution;
    } else if (reply.id >= since.level) {
      results.value = reply;
    }
  };
  connection.call((calls) => calls.listen(proxy(receive))).catch(fail);

  const stops = [
    effect(() => {
      const now = { level: level.value, tickRate: tickRate.value, solving: solving.value };
      const isNewLevel = now.level !== sent.level || now.tickRate !== sent.tickRate;
      const id = latestId.peek() + 1;
      const question: Question = {
        id,
        scene: isNewLevel ? work.designText.peek() : undefined,
        tuning: present.value,
        reference: isRetuned.value ? compared.value : undefined,
        solve: now.solving && JSON.parse(now.solving),
      };
      if (isNewLevel) since.level = id;
      if (isNewLevel || now.solving !== sent.solving) {
        since.solving = id;
        solution.value = undefined;
      }
      sent = now;
      latestId.value = id;
      connection.call((calls) => calls.ask(question)).catch(fail);
    }),
    // An old picture stands until the new one comes, but not over another level.
    effect(() => {
      void work.visits.value;
      results.value = undefined;
    }),
    effect(() => {
      void [present.value, level.value];
      watched.value = undefined;
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    connection.close();
    worker = results.value = solution.value = watched.value = undefined;
  };
}

export function watch(route: Route): void {
  batch(() => {
    transport.showRoute(route.inputs);
    watched.value = route;
  });
}

/** Asks for a route to `x` on one of the surfaces in the results, and watches it. */
export async function watchRouteTo(surface: number, x: number): Promise<void> {
  const route = await worker?.call((calls) => calls.route(results.peek()?.id ?? 0, surface, x)).catch(fail);
  if (route) watch(route);
}

function fail(error: unknown): undefined {
  report("The search stopped", error);
  enabled.value = false;
}
