// Putting a route on the timeline.

import { batch, effect, signal } from "@preact/signals";
import { notify } from "../state/notices";
import { transport } from "../state/work";
import { designId } from "./design";
import { latest, lookUp, results } from "./state";
import type { Finding, NearestMiss, Route, Target } from "./types";
import { missOf, nameOf, place } from "./words";

export interface Showing {
  route: Route;
  /** Says where it leads. */
  title: string;
  miss?: NearestMiss;
}

/** What was last put on the timeline, while the design is still the one that it was found in. */
export const watched = signal<Showing | undefined>(undefined);

effect(() => {
  void designId.value;
  watched.value = undefined;
});

export function watch(showing: Showing): void {
  batch(() => {
    transport.showRoute(showing.route.inputs);
    watched.value = showing;
  });
}

/** The route to the goal, or else the nearest miss. */
export function showingOf(finding?: Finding): Showing | undefined {
  if (finding?.verdict === "reachable")
    return { route: finding.route, title: `The route to ${nameOf(finding.goal)}` };
  const miss = finding?.verdict === "no_route" && finding.nearest_miss;
  return miss ? { route: miss.route, title: missOf("the goal", miss), miss } : undefined;
}

/** Watches a route to `x` on the surface with this index in the results. */
export async function watchSurface(index: number, x: number): Promise<void> {
  const report = results.peek()?.report;
  const surface = report?.surfaces[index];
  if (!report || !surface) return;
  if (surface.standing === "unreached") {
    const text = report.done
      ? "No route to that surface was found."
      : "That surface has not been reached yet.";
    return void notify({ text });
  }
  const route = await lookUp((calls, id) => calls.routeToSurface(id, index, x));
  const title = `The route to the surface from ${surface.ends.map(place).join(" to ")}`;
  if (route) watch({ route, title });
}

/** Watches a route to a pick-up or a goal, or else its nearest miss. */
export async function watchTarget({ block, reached }: Target): Promise<void> {
  const name = nameOf(block);
  if (reached) {
    // The verdict's own route is the more forgiving one.
    const finding = latest.peek()?.finding;
    const route = await lookUp((calls, id) => calls.routeToBlock(id, block));
    const isMain = finding?.verdict === "reachable" && finding.goal === block;
    if (route) watch({ route: isMain ? finding.route : route, title: `The route to ${name}` });
  } else if (results.peek()?.report.done) {
    const miss = await lookUp((calls, id) => calls.miss(id, block));
    if (miss) watch({ route: miss.route, title: missOf(name, miss), miss });
    else notify({ text: `No route to ${name} was found.` });
  } else {
    notify({ text: `The search has not come to ${name} yet.` });
  }
}
