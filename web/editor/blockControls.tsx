// The inspector's controls for a block: those of every block, those of its kind, and its path.

import { Fragment, type JSX } from "preact";
import { Button } from "../core/frame";
import { stockOf, USUAL_ITEM } from "../core/items";
import { type Block, boundsOf, corners, type Kind, type Level } from "../core/scene";
import { tuning } from "../state/work";
import { USUAL_CRUMBLE } from "./brushes";
import { changed, moved, replaced } from "./changes";
import type { Controls } from "./controls";
import { usual } from "./gestures";
import { asKind, KINDS } from "./kinds";
import { isTimed, type Path, withLoop, withoutStop, withStop, withTiming } from "./paths";
import { grid } from "./state";

interface Subject extends Controls {
  design: Level;
  block: Block;
  /** The level with these fields of the block changed. */
  to(change: Partial<Block>): Level;
}

export function blockControls(controls: Controls, design: Level, index: number, block: Block): JSX.Element {
  const { button, choice, text, rect, point } = controls;
  const to = (change: Partial<Block>) => changed(design, "blocks", index, change);
  const subject = { ...controls, design, block, to };
  const [left, top] = boundsOf(block);
  const { path } = block;
  const stride = [8 * grid.peek(), 0] as const;
  return (
    <>
      <div class="fields">
        {choice("Kind", block.kind, Object.entries(KINDS), (kind) =>
          replaced(design, index, asKind(block, kind as Kind, usual())),
        )}
        {text("Name", block.name, "none", (name) => to({ name }))}
        {block.rect
          ? rect(block.rect, (next) => to({ rect: next }))
          : point([left, top], ([x, y]) => moved(design, { list: "blocks", index }, [x - left, y - top]))}
      </div>
      <Fragment key={block.kind}>{OF_KIND[block.kind]?.(subject)}</Fragment>
      {path && pathControls(subject, path)}
      <div class="row">
        {button(path ? "Add a stop" : "Add a path", () =>
          to({ path: withStop(path ?? { by: [], speed: 5 * grid.peek() }, stride) }),
        )}
        {path && isTimed(path) && button("Add a pause", () => to({ path: withStop(path, [0, 0]) }))}
        {path && button("Remove a stop", () => to({ path: withoutStop(path) }))}
        {block.rect && button("Make a polygon", () => to({ rect: undefined, polygon: corners(block) }))}
      </div>
      {block.polygon && (
        <p class="help">Drag a small dot to add a corner. Drop a corner on its neighbour to remove it.</p>
      )}
    </>
  );
}

const OF_KIND: Partial<Record<Kind, (subject: Subject) => JSX.Element>> = {
  solid: floorControls,
  one_way: floorControls,
  door: needsControls,
  goal: needsControls,
  spring: ({ number, block, to }) => (
    <div class="fields">{number("Power", block.power, (power) => to({ power }))}</div>
  ),
  ladder: ({ toggle, block, to }) =>
    toggle("Leads through floors", block.through ?? false, (on) => to({ through: on || undefined })),
  pickup: ({ text, block, to }) => (
    <>
      <div class="fields">{text("Item", block.item, USUAL_ITEM, (item) => to({ item }))}</div>
      <p class="help">Any name will do, and it sets the look: try red_key or gem.</p>
    </>
  ),
  teleport: ({ point, choice, block, to }) => (
    <div class="fields">
      {point(block.to ?? [0, 0], (place) => to({ to: place }), "To ")}
      {choice(
        "Works on",
        block.button ?? "",
        [["", "entering"], ...Object.keys(Button).map((name) => [name, `pressing ${name}`])],
        (name) => to({ button: (name || undefined) as Block["button"] }),
      )}
    </div>
  ),
};

function floorControls({ toggle, number, block, to }: Subject): JSX.Element {
  const { crumble, grip = 1 } = block;
  const { acceleration_time, braking_time, turning_time } = tuning.value;
  return (
    <>
      <div class="row">
        {block.kind === "solid" &&
          toggle("Gives footing", block.ground !== false, (on) => to({ ground: on ? undefined : false }))}
        {toggle("Crumbles", crumble !== undefined, (on) => to({ crumble: on ? USUAL_CRUMBLE : undefined }))}
      </div>
      <div class="fields">
        {number("Grip", block.grip, (next) => to({ grip: next }), ["1", to({ grip: undefined })])}
        {number("Belt speed", block.belt, (belt) => to({ belt }), ["0", to({ belt: undefined })])}
        {crumble && number("After (s)", crumble.after, (after) => to({ crumble: { ...crumble, after } }))}
        {crumble &&
          number("Back in (s)", crumble.back, (back) => to({ crumble: { ...crumble, back } }), [
            "never",
            to({ crumble: { after: crumble.after } }),
          ])}
      </div>
      {grip !== 1 && acceleration_time + braking_time + turning_time === 0 && (
        <p class="help">Grip does nothing while Acceleration, Braking and Turning, under Run, are all 0.</p>
      )}
    </>
  );
}

function needsControls({ choice, number, button, design, block, to }: Subject): JSX.Element {
  const needs = Object.entries(block.needs ?? {});
  const stock = stockOf(design);
  const unneeded = [...new Set([...stock.keys(), USUAL_ITEM, "key"])].filter(
    (item) => !needs.some(([needed]) => needed === item),
  );
  const [spare] = unneeded;
  const needing = (next: typeof needs) =>
    to({ needs: next.length > 0 ? Object.fromEntries(next) : undefined });
  const scarce = needs.filter(([item, count]) => count > (stock.get(item) ?? 0));
  return (
    <>
      {needs.map(([item, count], place) => (
        <div class="fields" key={place}>
          {choice(
            place ? "And" : "Needs",
            item,
            [item, ...unneeded].map((name) => [name]),
            (next) => needing(needs.with(place, [next, count])),
          )}
          {number("How many", count, (next) => needing(needs.with(place, [item, next])))}
          {(needs.length > 1 || block.kind === "goal") &&
            button("Remove", () => needing(needs.toSpliced(place, 1)))}
        </div>
      ))}
      {scarce.map(([item]) => (
        <p class="help problem" key={item}>
          The level has {stock.has(item) ? `only ${stock.get(item)}` : "no pick-up"} of “{item}”.
        </p>
      ))}
      {spare && (
        <div class="row">
          {button(needs.length > 0 ? "Need another item" : "Need an item", () =>
            needing([...needs, [spare, 1]]),
          )}
        </div>
      )}
    </>
  );
}

function pathControls({ toggle, number, point, to }: Subject, path: Path): JSX.Element {
  const { by, seconds = [] } = path;
  return (
    <>
      <div class="row">
        {toggle("Loops", path.loop ?? false, (on) => to({ path: withLoop(path, on) }))}
        {toggle("Time each leg", isTimed(path), (on) => to({ path: withTiming(path, on) }))}
      </div>
      <div class="fields">
        {by.flatMap((stop, place) =>
          point(stop, (next) => to({ path: { ...path, by: by.with(place, next) } }), `Stop ${place + 1} `),
        )}
        {!isTimed(path) && number("Speed", path.speed, (speed) => to({ path: { ...path, speed } }))}
        {seconds.map((time, leg) =>
          number(`Leg ${leg + 1} (s)`, time, (next) =>
            to({ path: { ...path, seconds: seconds.with(leg, next) } }),
          ),
        )}
      </div>
    </>
  );
}
