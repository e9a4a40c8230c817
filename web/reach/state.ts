// The page's end of the search: it asks again whenever the design changes, and keeps the latest answers.
// One worker gives the verdict alone, starting from the last route, while another searches the whole level.

import { computed, effect, signal } from "@preact/signals";
import { proxy, type Remote } from "comlink";
import { Connection } from "../core/remote";
import { work } from "../state/work";
import { armed, built, compared, designId, fail, isRetuned, present, startVerdictWorker } from "./design";
import type { Calls } from "./mapWorker";
import type { Charted, Finding, Fired, Question, Span } from "./types";

/** An old picture stands until the new one comes. */
export const results = signal<Charted | undefined>(undefined);
const fired = signal<Fired | undefined>(undefined);
const early = signal<{ id: number; finding: Finding } | undefined>(undefined);
/** The first design that had the present level. The ids of blocks in older results mean nothing. */
const levelSince = signal(0);

/** The newer of the two verdicts. Of two about one design the whole search's stands, unless only the other has a route. */
export const latest = computed((): { id: number; finding: Finding } | undefined => {
  const first = early.value;
  const whole = results.value && { id: results.value.id, finding: results.value.report };
  if (!first || !whole) return first ?? whole;
  if (first.id !== whole.id) return first.id > whole.id ? first : whole;
  const { verdict, done } = whole.finding;
  return verdict === "reachable" || (done && first.finding.verdict !== "reachable") ? whole : first;
});

/** Whether the verdict is about the design as it is now. */
export const isFresh = computed(() => latest.value?.id === designId.value);
const isCharted = computed(() => results.value?.id === designId.value && results.value.report.done);
/** Whether the results are final. */
export const isSettled = computed(
  () =>
    isCharted.value &&
    latest.value?.finding === results.value?.report &&
    (results.value?.report.verdict === "reachable" || early.value?.id === designId.value),
);
export const isFireSettled = computed(
  () => isSettled.value && fired.value?.id === designId.value && fired.value.armed === armed.value,
);

export const underFire = computed(() => (armed.value ? fired.value?.underFire : undefined));

export const targets = computed(() =>
  results.value && results.value.id >= levelSince.value ? results.value.report.targets : [],
);

let mapper: Connection<Calls> | undefined;

/** Asks again whenever the design changes. Returns the function that stops it and gives back its memory. */
export function search(): () => void {
  const stops = [
    effect(() => {
      void built.value;
      levelSince.value = designId.peek();
    }),
    // No picture stands over another work.
    effect(() => {
      void work.visits.value;
      results.value = fired.value = early.value = undefined;
    }),
    askForVerdicts(),
    askForMaps(),
  ];
  return () => {
    for (const stop of stops) stop();
    results.value = fired.value = early.value = undefined;
  };
}

function askForVerdicts(): () => void {
  const worker = startVerdictWorker();
  let sent: object | undefined;
  /** It outlasts tunings that have no route, for when the slider comes back. */
  let hint: Span[] | undefined;
  const stops = [
    effect(() => {
      void work.visits.value;
      hint = undefined;
    }),
    effect(() => {
      const finding = latest.value?.finding;
      if (finding?.verdict === "reachable") hint = finding.route.inputs;
    }),
    effect(() => {
      const id = designId.value;
      if (sent !== built.value) worker.call((calls) => calls.open(built.value.scene)).catch(fail);
      sent = built.value;
      worker
        .call((calls) => calls.verdict(present.value, hint))
        .then((finding) => {
          if (finding && id >= levelSince.peek()) early.value = { id, finding };
        }, fail);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    worker.close();
  };
}

function askForMaps(): () => void {
  const worker = new Connection<Calls>(
    new Worker(new URL("./mapWorker.ts", import.meta.url), { type: "module" }),
  );
  mapper = worker;
  const receive = (reply: Charted | Fired) => {
    if (reply.id < levelSince.peek()) return;
    if ("underFire" in reply) {
      fired.value = reply;
      return;
    }
    results.value = reply;
    // The old answer must not stand through a search that is long enough to report before its end.
    if (!reply.report.done) fired.value = undefined;
  };
  worker.call((calls) => calls.listen(proxy(receive))).catch(fail);

  let sent: object | undefined;
  // A hint could make the map depend on earlier tunings, so it gets one only if it would deny a route that wins.
  const proof = signal<{ id: number; inputs: Span[] } | undefined>(undefined);
  const stops = [
    effect(() => {
      if (!isCharted.value || !latest.value || results.value?.report.verdict === "reachable") return;
      const { id, finding } = latest.value;
      if (finding.verdict === "reachable") proof.value = { id, inputs: finding.route.inputs };
    }),
    effect(() => {
      const id = designId.value;
      const question: Question = {
        id,
        scene: sent === built.value ? undefined : built.value.scene,
        tuning: present.value,
        proof: proof.value?.id === id ? proof.value.inputs : undefined,
        reference: isRetuned.value ? compared.value : undefined,
        armed: armed.value,
      };
      sent = built.value;
      worker.call((calls) => calls.ask(question)).catch(fail);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    worker.close();
    mapper = undefined;
  };
}

/** Asks the search that gave the results. There is no answer if the design has changed since. */
export async function lookUp<Result>(
  ask: (calls: Remote<Calls>, id: number) => Promise<Result | null>,
): Promise<Result | undefined> {
  const id = results.peek()?.id ?? 0;
  const result = await mapper?.call((calls) => ask(calls, id)).catch(fail);
  return result && id === designId.peek() ? result : undefined;
}
