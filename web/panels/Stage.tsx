// The canvas, and the few things that float over it.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { figure } from "../core/format";
import { readContacts } from "../core/frame";
import { addLayer, Depth } from "../draw/layers";
import { overlayShown } from "../draw/overlay";
import { addSceneLayers, render } from "../draw/render";
import { arcShown, drawArc, grabArc } from "../handles/arc";
import { grabProp } from "../handles/props";
import { drawRuler, grabRuler, rulerAt, toggleRuler } from "../handles/ruler";
import { keyFor } from "../input/bindings";
import { fireAtWill } from "../input/fire";
import { pollGamepads } from "../input/gamepad";
import { addTool, listenToPointer } from "../input/pointer";
import { byTouch } from "../state/preferences";
import { core, cursor, frames, tickRate, trails, transport, tuning } from "../state/work";
import { Hint } from "./Hint";
import { IconButton, IconToggle } from "./Icon";
import { Notices } from "./Notices";
import { TouchPad } from "./TouchPad";

export function Stage(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (canvas.current) run(canvas.current);
  }, []);
  return (
    <section class="stage" aria-label="Game">
      <canvas ref={canvas} role="img" aria-label="The level, the character and its trail" />
      <div class="row tools">
        <IconToggle icon="arc" label="Jump arc" on={arcShown} />
        <IconButton
          icon="ruler"
          label="Jump ruler"
          pressed={rulerAt.value !== undefined}
          onClick={toggleRuler}
        />
        <IconToggle icon="overlay" label="Overlay" shortcut={keyFor("overlay")} on={overlayShown} />
        <IconButton icon="fire" label="Fire a missile" shortcut={keyFor("fire")} onClick={fireAtWill} />
      </div>
      {overlayShown.value && <Figures />}
      <Hint />
      {byTouch.value && <TouchPad />}
      <Notices />
    </section>
  );
}

/** An error ends the loop, so that a broken core is not called again. */
function run(canvas: HTMLCanvasElement): void {
  addSceneLayers();
  for (const draw of [drawArc, drawRuler]) addLayer(Depth.handles, draw);
  for (const grab of [grabArc, grabRuler]) addTool({ order: 10, grab });
  addTool({ order: 30, grab: grabProp });
  listenToPointer(canvas);
  let before: number | undefined;
  requestAnimationFrame(function frame(now) {
    const seconds = (now - (before ?? now)) / 1000;
    before = now;
    pollGamepads();
    transport.advance(seconds, tickRate.peek());
    render(canvas, Math.min(seconds, 0.1));
    requestAnimationFrame(frame);
  });
}

/** More would run off the canvas. */
const MOST_ITEMS = 8;

function Figures(): JSX.Element {
  // A retuned world is known once its trail is.
  void [tuning.value, trails.value];
  const { x, y, vx, vy } = frames.now.player;
  const supports = new Set(readContacts(core.value).flatMap(({ id, support }) => (support ? [id] : [])));
  const figures = {
    tick: cursor.value,
    x: figure(x, 2),
    y: figure(y, 2),
    vx: figure(vx),
    vy: figure(vy),
    supports: [...supports].join(" ") || "none",
    ...Object.fromEntries(
      [...core.value.items()].slice(0, MOST_ITEMS).map(([item, count]) => [`has ${item}`, count]),
    ),
  };
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd data-figure={name}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
