// The arc of a running jump from where the player last stood, with handles at its apex and its landing.

import { signal } from "@preact/signals";
import { Flag } from "../core/frame";
import { distance, type Point } from "../core/scene";
import { fitApex, fitLanding } from "../core/wasm";
import { addLayer, Depth } from "../draw/layers";
import { handle, label, line } from "../draw/pen";
import { addTool } from "../input/pointer";
import { figure } from "../panels/format";
import { measures, scale, tuning } from "../state/design";
import { tune } from "../state/history";
import { mode, pause } from "../state/transport";

export const arcShown = signal(false);

let origin = { x: 0, y: 0, facing: 1 };
/** While a handle is held, the arc stays put even if the retuned run moves the player. */
let dragging = false;

const toLevel = ([x, y]: Point): Point => [origin.x + origin.facing * x, origin.y + y];

function handles(): { apex: Point; landing: Point } | undefined {
  const { apex, jumpDistance } = measures.peek();
  if (!arcShown.peek() || !apex || !jumpDistance) return undefined;
  return { apex: toLevel(apex), landing: toLevel([jumpDistance, 0]) };
}

addLayer(Depth.handles, (view) => {
  const { colours, frame } = view;
  if (frame.player.flags & Flag.grounded && !dragging) origin = frame.player;
  const [ends, { arc }] = [arcShown.peek() && handles(), arcShown.peek() ? measures.peek() : { arc: [] }];
  if (!ends) return;
  const { apex, landing } = ends;
  line(view, arc.map(toLevel), colours.text, 2, [6, 5]);
  line(view, [apex, [apex[0], origin.y]], colours.muted, 1, [2, 4]);
  handle(view, apex, colours.text);
  handle(view, landing, colours.text);
  label(view, `${figure(origin.y - apex[1])} px high`, apex, colours.text, -18);
  label(view, `${figure(Math.abs(landing[0] - origin.x))} px`, landing, colours.text, 19);
});

addTool({
  order: 10,
  grab(at, reach) {
    const ends = handles();
    const onApex = ends && distance(at, ends.apex) < 1.5 * reach;
    if (!ends || (!onApex && distance(at, ends.landing) >= 1.5 * reach)) return undefined;
    return {
      cursor: onApex ? "move" : "ew-resize",
      start() {
        if (mode.peek() === "watching") pause();
        dragging = true;
      },
      move([x, y]) {
        const least = 2 * scale.peek();
        const along = Math.max((x - origin.x) * origin.facing, least);
        tune(
          onApex
            ? fitApex(tuning.peek(), along, Math.min(y - origin.y, -least))
            : fitLanding(tuning.peek(), along),
          "arc",
        );
      },
      end() {
        dragging = false;
      },
    };
  },
});
