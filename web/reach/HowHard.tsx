// How early or late each press of a route may be.

import type { JSX } from "preact";
import { clock } from "../core/format";
import { tickRate, transport } from "../state/work";
import { designId } from "./design";
import { latest, results } from "./state";
import { type Showing, showingOf, watch, watched } from "./watching";
import { slack } from "./words";

export function HowHard(): JSX.Element | null {
  // Only the search of the whole level measures its route.
  const report = results.value?.report;
  const isReachable = report?.verdict === "reachable" && latest.value?.finding.verdict === "reachable";
  const showing = watched.value ?? (isReachable ? showingOf(report) : undefined);
  if (!showing) return null;
  const { route, title } = showing;
  const isMeasured = route.most_slack > 0;
  const note = route.presses.length === 0 ? "It has no presses." : !isMeasured && "It was not measured.";
  return (
    <section class="stack" aria-label="How hard">
      <h2>How hard</h2>
      <p class="route">
        {title}. {note}
      </p>
      {!note && <Presses showing={showing} />}
    </section>
  );
}

function Presses({ showing }: { showing: Showing }): JSX.Element {
  const { route } = showing;
  const isStale = !watched.value && results.value?.id !== designId.value;
  const show = (tick: number) => {
    watch(showing);
    transport.seek(tick);
  };
  return (
    <table class="presses">
      <caption class="help">Ticks by which each press may be early or late</caption>
      <thead>
        <tr>
          <th>Press</th>
          <th>Time</th>
          <th>Early</th>
          <th>Late</th>
        </tr>
      </thead>
      <tbody>
        {route.presses.map((press) => (
          <tr key={press.tick} class={press.hard ? "hard" : undefined}>
            <th>
              <button type="button" disabled={isStale} onClick={() => show(press.tick)}>
                {press.move.replace("_", " ")}
                {press.hard && ", hard"}
              </button>
            </th>
            <td>{clock(press.tick / tickRate.value)}</td>
            <td>{slack(press, "early", route)}</td>
            <td>{slack(press, "late", route)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
