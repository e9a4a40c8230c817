// The keys, which can be rebound, and the other ways to play.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { ACTIONS, type Action, actions, bind, keyName, keysOf, rebound, upJumps } from "../input/bindings";

export default function ControlsPanel(): JSX.Element {
  return (
    <div class="stack">
      <label class="row">
        <input
          type="checkbox"
          role="switch"
          aria-checked={upJumps.value}
          checked={upJumps.value}
          onChange={({ currentTarget }) => {
            upJumps.value = currentTarget.checked;
          }}
        />
        W and Up jump too, except at a ladder
      </label>
      <p class="help">Pick a key to change it, then press the new one. Escape keeps the old one.</p>
      <div class="keys">
        {actions.map((action) => (
          <div key={action}>
            <span>{ACTIONS[action].label}</span>
            <KeyButton action={action} place={0} />
            <KeyButton action={action} place={1} />
          </div>
        ))}
      </div>
      <button
        type="button"
        onClick={() => {
          rebound.value = {};
        }}
      >
        Reset keys
      </button>
      <h2>Pointer</h2>
      <p class="help">
        Hold to lift. Drag launchers and dummies. While paused, drag to pan. Scroll or pinch to zoom.
      </p>
      <h2>Gamepad</h2>
      <p class="help">
        The left stick or the cross moves. A jumps, B dashes, X runs and Y lifts. Start pauses and Back
        restarts.
      </p>
    </div>
  );
}

function KeyButton({ action, place }: { action: Action; place: number }): JSX.Element {
  const [waiting, code] = [useSignal(false), keysOf(action)[place]];
  const listen = (event: KeyboardEvent) => {
    if (!waiting.value || event.code === "Tab") return;
    // Leaving the button also keeps Space from pressing it again when it is let go.
    event.preventDefault();
    if (event.code !== "Escape" && event.code !== "") bind(action, place, event.code);
    (event.currentTarget as HTMLElement).blur();
  };
  return (
    <button
      type="button"
      class="keeps-focus"
      aria-label={`${ACTIONS[action].label}, ${place === 0 ? "first" : "second"} key: ${code ? keyName(code) : "none"}`}
      aria-pressed={waiting.value}
      onClick={({ currentTarget }) => {
        currentTarget.focus();
        waiting.value = true;
      }}
      onKeyDown={listen}
      onBlur={() => {
        waiting.value = false;
      }}
    >
      {waiting.value ? "Press a key" : code ? keyName(code) : "–"}
    </button>
  );
}
