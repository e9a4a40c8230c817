// Whether the level can still be beaten, how hard that is, and at which values of a parameter.

import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { clock, figure } from "../core/format";
import { addLayer, Depth } from "../draw/layers";
import { addTool } from "../input/pointer";
import { ParamControl } from "../panels/ParamControl";
import { pinned, tickRate, transport } from "../state/work";
import { drawSurfaces, drawVerdict, grabResult } from "./overlay";
import "./reach.css";
import {
  enabled,
  hasGoal,
  isRetuned,
  isSettled,
  movementParams,
  results,
  search,
  solution,
  solveFor,
  watch,
  watched,
} from "./state";
import type { Report, Route, Surface } from "./types";
import { count, hasLength, headline, markSlider, resolution, slack } from "./words";

// From the first time that this tab is opened, the search goes on whichever is.
effect(() => {
  if (!enabled.value) return;
  const stops = [
    search(),
    effect(markSlider),
    addLayer(Depth.marks, drawSurfaces),
    addLayer(Depth.handles, drawVerdict),
    addTool({ order: 20, grab: grabResult }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
});

export default function ReachPanel(): JSX.Element {
  const found = results.value;
  const route = watched.value ?? (found?.report.verdict === "reachable" ? found.report.route : undefined);
  return (
    <div class="stack reach">
      <label class="row">
        <input
          type="checkbox"
          checked={enabled.value}
          onChange={({ currentTarget }) => {
            enabled.value = currentTarget.checked;
          }}
        />
        Search as I work, on every tab
      </label>
      {enabled.value && (
        <>
          <section
            class="verdict stack"
            aria-label="Verdict"
            aria-busy={!isSettled.value}
            data-tone={headline.value.tone}
          >
            <b role="status">{headline.value.text}</b>
            {found && <Details report={found.report} />}
          </section>
          <Solve />
          <Surfaces />
          {route && <Presses route={route} />}
          {found && found.leftOut.length > 0 && (
            <details class="fold" open={found.leftOut.length < 4}>
              <summary>Left out of the search ({found.leftOut.length})</summary>
              <ul class="help">
                {found.leftOut.map((line) => (
                  <li key={line}>{line}</li>
                ))}
              </ul>
            </details>
          )}
        </>
      )}
    </div>
  );
}

function Details({ report }: { report: Report }): JSX.Element | null {
  if (report.verdict === "reachable") {
    const { route } = report;
    const hard = route.presses.filter((press) => press.hard).length;
    return (
      <>
        <p>
          A route takes {figure(route.ticks / tickRate.value)} s and{" "}
          {count(route.presses.length, "press", "presses")}.
          {hard > 0 && ` A person could hardly make ${hard} of them.`}
        </p>
        <button type="button" class="primary" onClick={() => watch(route)}>
          Watch the route
        </button>
      </>
    );
  }
  if (report.verdict === "no_route") {
    const miss = report.nearest_miss;
    return (
      <>
        <p>
          Searched at a resolution of {resolution(report.resolution)}.
          {miss && ` The nearest miss is ${figure(miss.distance)} px from the goal.`}
        </p>
        {miss && (
          <button type="button" onClick={() => watch(miss.route)}>
            Watch the nearest miss
          </button>
        )}
      </>
    );
  }
  if (report.verdict === "no_goal")
    return <p>Add a goal in the Level tab to get a verdict, traps and solving.</p>;
  return report.done ? <p>The search ran out of budget before it had tried everything.</p> : null;
}

function Solve(): JSX.Element {
  const param = movementParams.find(({ name }) => name === solveFor.value);
  return (
    <>
      <label class="field">
        Solve for
        <select
          value={solveFor.value}
          disabled={!hasGoal.value}
          onChange={({ currentTarget }) => {
            solveFor.value = currentTarget.value;
          }}
        >
          <option value="">Choose a parameter…</option>
          {[...new Set(movementParams.map(({ group }) => group))].map((group) => (
            <optgroup key={group} label={group}>
              {movementParams
                .filter((member) => member.group === group)
                .map(({ name, label }) => (
                  <option key={name} value={name}>
                    {label}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
      </label>
      {param && <ParamControl key={param.name} param={param} />}
      {param && !param.whole && solution.value?.done && (
        <p class="help">
          Values were tried at most {solution.value.spacing} apart, and closer where the answer changes.
        </p>
      )}
    </>
  );
}

function Surfaces(): JSX.Element | null {
  if (!results.value) return null;
  const { report, changes } = results.value;
  const shown = (surfaces: Surface[]) => surfaces.filter(hasLength).length;
  const standing = (wanted: string) =>
    shown(report.surfaces.filter((surface) => surface.standing === wanted));
  const since = pinned.value ? "A" : "opening";
  const rows: [kind: string, words: string, amount: number | undefined][] = [
    ["reached", "Reached", standing("reached") + standing("trap")],
    [
      "trap",
      "Traps, with no way on to the goal",
      report.verdict === "reachable" && report.done && !report.limit ? standing("trap") : undefined,
    ],
    ["unreached", "Not reached", standing("unreached")],
    ["gained", `Gained since ${since}`, isRetuned.value ? changes && shown(changes.gained) : 0],
    ["lost", `Lost since ${since}`, isRetuned.value ? changes && shown(changes.lost) : 0],
  ];
  return (
    <>
      <h2>Surfaces</h2>
      <dl class="legend">
        {rows.map(([kind, words, amount]) => (
          <div key={kind} data-kind={kind}>
            <dt>{words}</dt>
            <dd>{amount ?? "–"}</dd>
          </div>
        ))}
      </dl>
      <p class="help">
        Click a surface or the goal to watch a route to it.
        {report.surface_resolution && ` Resolution: ${resolution(report.surface_resolution)}.`}
        {report.limit && ` The ${report.limit} ran out, so some may be missing.`}
      </p>
    </>
  );
}

function Presses({ route }: { route: Route }): JSX.Element | null {
  if (route.presses.length === 0) return null;
  const show = (tick: number) => {
    watch(route);
    transport.seek(tick);
  };
  return (
    <>
      <h2>How hard</h2>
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
                <button type="button" onClick={() => show(press.tick)}>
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
    </>
  );
}
