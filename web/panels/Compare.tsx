// Pinning a tuning as A, and what differs from it.

import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { params } from "../core/wasm";
import { pin, pinned, tuning } from "../state/design";
import { endGesture, tune } from "../state/history";
import { short } from "./format";

export function Compare(): JSX.Element {
  const [a, b] = [pinned.value, tuning.value];
  if (!a) {
    return (
      <button type="button" title="Keep this tuning as a ghost, and go on editing" onClick={() => pin(b)}>
        Pin as A to compare
      </button>
    );
  }
  const differing = params.filter(({ name }) => a[name] !== b[name]);
  const swap = () =>
    batch(() => {
      endGesture();
      tune(a);
      pin(b);
    });
  return (
    <section class="compare stack" aria-label="Comparison">
      {differing.length === 0 ? (
        <p class="help">A is pinned. Move a slider, and both play the same input.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th>What differs</th>
              <th class="a">A</th>
              <th class="b">B</th>
            </tr>
          </thead>
          <tbody>
            {differing.map(({ name, label }) => (
              <tr key={name}>
                <th>{label}</th>
                <td>{short(a[name] ?? "")}</td>
                <td>{short(b[name] ?? "")}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div class="row">
        <button type="button" disabled={differing.length === 0} onClick={swap}>
          Swap A and B
        </button>
        <button type="button" onClick={() => pin(undefined)}>
          Unpin
        </button>
      </div>
    </section>
  );
}
