// Buttons for thumbs.

import type { JSX } from "preact";
import { Button } from "../core/frame";
import { hold } from "../input/controls";
import { tuning } from "../state/work";

/** How far from the middle of the cross a thumb must be to hold a direction, as a share of its size. */
const THRESHOLD = { sideways: 0.1, vertical: 0.27 };

/** Holds what `buttonsAt` says for as long as a finger is down, wherever it slides. */
function holding(buttonsAt: (event: PointerEvent, area: DOMRect) => number) {
  const update = (event: PointerEvent) => {
    const target = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown") target.setPointerCapture(event.pointerId);
    if (target.hasPointerCapture(event.pointerId))
      hold(`finger ${event.pointerId}`, buttonsAt(event, target.getBoundingClientRect()));
  };
  const release = (event: PointerEvent) => hold(`finger ${event.pointerId}`, 0);
  const onContextMenu = (event: Event) => event.preventDefault();
  return { onPointerDown: update, onPointerMove: update, onLostPointerCapture: release, onContextMenu };
}

function directions({ clientX, clientY }: PointerEvent, { left, top, width, height }: DOMRect): number {
  const [x, y] = [(clientX - left) / width - 0.5, (clientY - top) / height - 0.5];
  const sideways = Math.abs(x) < THRESHOLD.sideways ? 0 : x < 0 ? Button.left : Button.right;
  return sideways | (Math.abs(y) < THRESHOLD.vertical ? 0 : y < 0 ? Button.up : Button.down);
}

export function TouchPad(): JSX.Element {
  const { dash_speed, walk_speed } = tuning.value;
  const buttons = [walk_speed && "Run", dash_speed && "Dash", "Jump"].filter(
    (name) => typeof name === "string",
  );
  return (
    <div class="touch">
      <button type="button" class="cross" aria-label="Move" {...holding(directions)}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M6 9.5 3.5 12 6 14.5M18 9.5l2.5 2.5-2.5 2.5M10 5.5l2-2 2 2M10 18.5l2 2 2-2" />
        </svg>
      </button>
      {buttons.map((name) => (
        <button
          type="button"
          key={name}
          {...holding(() => Button[name.toLowerCase() as keyof typeof Button])}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
