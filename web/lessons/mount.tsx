// Puts an experiment, or a still picture of one lane at the moment of its fault, wherever a page asks for one.

import { createPortal, type JSX, render } from "preact";
import { useCanvas } from "../panels/useCanvas";
import { Bench } from "./Bench";
import { drawLane } from "./picture";
import { Session } from "./session";

/** As one tree, since the ids that join sliders to their labels are unique only within a tree. */
export function mount(places: HTMLElement[]): void {
  const portals = places.map((place) => createPortal(contentOf(place), place));
  render(portals, document.createElement("div"));
}

function contentOf({ dataset: { experiment, lane } }: HTMLElement): JSX.Element {
  const session = new Session(experiment as string);
  if (lane === undefined) return <Bench session={session} />;
  session.open(true);
  session.seek(session.lanes.peek()[0]?.faults.at(-1)?.frame ?? 0);
  return <Still session={session} lane={Number(lane)} />;
}

function Still({ session, lane }: { session: Session; lane: number }): JSX.Element {
  return <canvas ref={useCanvas((ctx, width, height) => drawLane(ctx, [width, height], session, lane))} />;
}
