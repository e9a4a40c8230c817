// The selection's values, to read and to type.

import type { JSX } from "preact";
import {
  type Block,
  boundsOf,
  corners,
  type Dummy,
  type Kind,
  type Launcher,
  type Level,
  type Point,
  type Rect,
} from "../core/scene";
import { NumberField, useProblem } from "../panels/NumberField";
import { explain } from "../state/notices";
import { level, work } from "../state/work";
import { changed, moved, replaced } from "./changes";
import { deleteSelection, duplicateSelection, usual } from "./gestures";
import { asKind, KINDS } from "./kinds";
import { grid, type Selection } from "./state";

/** Makes the controls. Each takes the function from its new value to the new level. */
function useControls() {
  const [problem, onProblem] = useProblem(level.value);
  const apply = (next: Level) => {
    try {
      work.edit(next);
      onProblem();
    } catch (error) {
      onProblem(explain(error));
    }
  };
  const number = (
    label: string,
    value: number | undefined,
    to: (value: number) => Level,
    empty?: [string, Level],
  ) => (
    // biome-ignore lint/a11y/noLabelWithoutControl: NumberField is the control.
    <label class="field" key={label}>
      {label}
      <NumberField
        label={label}
        value={value}
        placeholder={empty?.[0]}
        onValue={(next) => work.edit(to(next), label)}
        onEmpty={empty && (() => work.edit(empty[1], label))}
        onProblem={onProblem}
      />
    </label>
  );
  const button = (label: string, to: () => Level) => (
    <button type="button" onClick={() => apply(to())}>
      {label}
    </button>
  );
  const rect = (value: Rect, to: (rect: Rect) => Level) =>
    ["Left", "Top", "Width", "Height"].map((label, side) =>
      number(label, value[side], (next) => to(value.with(side, next) as unknown as Rect)),
    );
  const point = ([x, y]: Point, to: (point: Point) => Level, name = "") => [
    number(`${name}x`, x, (next) => to([next, y])),
    number(`${name}y`, y, (next) => to([x, next])),
  ];
  return { problem, apply, number, button, rect, point };
}

type Controls = ReturnType<typeof useControls>;

export function Inspector({ selection }: { selection: Selection }): JSX.Element {
  const [controls, design, { list, index }] = [useControls(), level.value, selection];
  const item = index === undefined ? undefined : design[list]?.[index];
  return (
    <section class="stack" aria-label="Selection">
      {list === "spawn" && (
        <div class="fields">{controls.point(design.spawn, (spawn) => ({ ...design, spawn }))}</div>
      )}
      {list === "bounds" && design.bounds && (
        <div class="fields">{controls.rect(design.bounds, (bounds) => ({ ...design, bounds }))}</div>
      )}
      {item && index !== undefined && "kind" in item && blockControls(controls, design, index, item)}
      {item && index !== undefined && "heading" in item && launcherControls(controls, design, index, item)}
      {item && index !== undefined && "radius" in item && dummyControls(controls, design, index, item)}
      {controls.problem && (
        <p class="help problem" role="alert">
          {/* The path to the field in a scene file says nothing here. */}
          {controls.problem.replace(/^\S*\.(?=\w+(\[\d+\])?:)/, "")}
        </p>
      )}
      <div class="row">
        {item && (
          <button type="button" onClick={duplicateSelection}>
            Duplicate
          </button>
        )}
        {list !== "spawn" && (
          <button type="button" onClick={deleteSelection}>
            Delete
          </button>
        )}
      </div>
    </section>
  );
}

function blockControls(
  { apply, number, button, rect, point }: Controls,
  design: Level,
  index: number,
  block: Block,
): JSX.Element {
  const to = (change: Partial<Block>) => changed(design, "blocks", index, change);
  const [[left, top], { path }] = [boundsOf(block), block];
  const [lastX, lastY] = path?.by.at(-1) ?? [0, 0];
  const stops = [...(path?.by ?? []), [lastX + 8 * grid.peek(), lastY] as const];
  return (
    <>
      <div class="row">
        <select
          aria-label="Kind"
          value={block.kind}
          onChange={({ currentTarget }) =>
            apply(replaced(design, index, asKind(block, currentTarget.value as Kind, usual())))
          }
        >
          {Object.entries(KINDS).map(([kind, name]) => (
            <option key={kind} value={kind}>
              {name}
            </option>
          ))}
        </select>
        {block.kind === "solid" && (
          <label class="row">
            <input
              type="checkbox"
              checked={block.ground !== false}
              onChange={({ currentTarget }) =>
                apply(to({ ground: currentTarget.checked ? undefined : false }))
              }
            />
            Gives footing
          </label>
        )}
      </div>
      <div class="fields">
        {block.rect
          ? rect(block.rect, (next) => to({ rect: next }))
          : point([left, top], ([x, y]) => moved(design, { list: "blocks", index }, [x - left, y - top]))}
        {block.kind === "spring" && number("Power", block.power, (power) => to({ power }))}
      </div>
      {path && (
        <div class="fields">
          {path.by.flatMap((stop, place) =>
            point(
              stop,
              (next) => to({ path: { ...path, by: path.by.with(place, next) } }),
              `Stop ${place + 1} `,
            ),
          )}
          {number("Speed", path.speed, (speed) => to({ path: { ...path, speed } }))}
        </div>
      )}
      <div class="row">
        {button(path ? "Add a stop" : "Add a path", () =>
          to({ path: { speed: path?.speed ?? 5 * grid.peek(), by: stops } }),
        )}
        {path &&
          button("Remove a stop", () =>
            to({ path: path.by.length > 1 ? { ...path, by: path.by.slice(0, -1) } : undefined }),
          )}
        {block.rect && button("Make a polygon", () => to({ rect: undefined, polygon: corners(block) }))}
      </div>
      {block.polygon && (
        <p class="help">Drag a small dot to add a corner. Drop a corner on its neighbour to remove it.</p>
      )}
    </>
  );
}

function launcherControls(
  { apply, number, point }: Controls,
  design: Level,
  index: number,
  launcher: Launcher,
): JSX.Element {
  const to = (change: Partial<Launcher>) => changed(design, "launchers", index, change);
  return (
    <>
      <div class="fields">
        {point(launcher.at, (at) => to({ at }))}
        {number("Heading", launcher.heading, (heading) => to({ heading }))}
        {number("Every (s)", launcher.every, (every) => to({ every }), ["once", to({ every: undefined })])}
        {number("Delay (s)", launcher.delay, (delay) => to({ delay }), ["0", to({ delay: undefined })])}
      </div>
      <label class="field">
        Target
        <select
          value={launcher.target ?? -1}
          onChange={({ currentTarget }) =>
            apply(to({ target: currentTarget.selectedIndex ? currentTarget.selectedIndex - 1 : undefined }))
          }
        >
          <option value={-1}>The player</option>
          {design.dummies?.map((dummy, target) => (
            <option key={dummy} value={target}>
              Dummy {target}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}

function dummyControls({ number, point }: Controls, design: Level, index: number, dummy: Dummy): JSX.Element {
  const to = (change: Partial<Dummy>) => changed(design, "dummies", index, change);
  return (
    <div class="fields">
      {point(dummy.at, (at) => to({ at }))}
      {number("Radius", dummy.radius, (radius) => to({ radius }))}
    </div>
  );
}
