// Pinning a tuning as A, and what differs from it.

import type { JSX } from "preact";
import { short } from "../core/format";
import type { Tuning } from "../core/scene";
import { params } from "../core/wasm";
import { feelOf } from "../document/doc";
import { doc, work } from "../state/work";

export function Compare(): JSX.Element {
  const { pinned: a } = doc.value;
  const b = feelOf(doc.value);
  return (
    <section class={a ? "compare stack" : "stack"} aria-label="Comparison">
      <div class="row halves">
        <button type="button" onClick={() => work.change({ pinned: a ? null : b })}>
          {a ? "Unpin" : "Pin as A to compare"}
        </button>
        {a && (
          <button type="button" onClick={() => work.change({ ...a, pinned: b })}>
            Swap A and B
          </button>
        )}
      </div>
      {a && <Differences a={a.tuning} b={b.tuning} />}
    </section>
  );
}

function Differences({ a, b }: { a: Tuning; b: Tuning }): JSX.Element {
  const differing = params.filter(({ name }) => a[name] !== b[name]);
  if (differing.length === 0)
    return <p class="help">A is pinned. Move a slider, and both play the same input.</p>;
  return (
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
  );
}
