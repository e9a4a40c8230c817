// The fields and buttons that the inspector is made of.

import type { JSX } from "preact";
import type { Level, Point, Rect } from "../core/scene";
import { NumberField, useProblem } from "../panels/NumberField";
import { explain } from "../state/notices";
import { level, work } from "../state/work";

/** Makes the controls. Each takes the function from its new value to the new level. */
export function useControls() {
  const [problem, onProblem] = useProblem(level.value);
  const apply = (next: Level, gesture?: string) => {
    try {
      work.edit(next, gesture);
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
  const toggle = (label: string, on: boolean, to: (on: boolean) => Level) => (
    <Toggle label={label} on={on} set={(next) => apply(to(next))} />
  );
  /** An empty field gives no value, and shows `placeholder`. */
  const text = (
    label: string,
    value: string | undefined,
    placeholder: string,
    to: (value?: string) => Level,
  ) => (
    <label class="field wide">
      {label}
      <input
        type="text"
        autocapitalize="off"
        spellcheck={false}
        value={value ?? ""}
        placeholder={placeholder}
        onInput={({ currentTarget }) => apply(to(currentTarget.value || undefined), label)}
        // "key " would look like "key" and open none of its doors.
        onBlur={() => value !== value?.trim() && apply(to(value?.trim() || undefined), label)}
      />
    </label>
  );
  /** `options` are values with their labels. */
  const choice = (label: string, value: string, options: string[][], to: (value: string) => Level) => (
    <label class="field wide">
      {label}
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => apply(to(currentTarget.value))}
      >
        {options.map(([option, name = option]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
  const rect = (value: Rect, to: (rect: Rect) => Level) =>
    ["Left", "Top", "Width", "Height"].map((label, side) =>
      number(label, value[side], (next) => to(value.with(side, next) as unknown as Rect)),
    );
  const point = ([x, y]: Point, to: (point: Point) => Level, name = "") => [
    number(`${name}x`, x, (next) => to([next, y])),
    number(`${name}y`, y, (next) => to([x, next])),
  ];
  return { problem, apply, number, button, toggle, text, choice, rect, point };
}

export type Controls = ReturnType<typeof useControls>;

export function Toggle({
  label,
  on,
  set,
}: {
  label: string;
  on: boolean;
  set: (on: boolean) => void;
}): JSX.Element {
  return (
    <label class="row">
      <input type="checkbox" checked={on} onChange={({ currentTarget }) => set(currentTarget.checked)} />
      {label}
    </label>
  );
}
