// One number: a slider, a field, a unit, a reset and a line of help. It knows nothing of the playground's state.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { short } from "../core/format";
import { explain } from "../state/notices";
import { IconButton } from "./Icon";
import { NumberField, useProblem } from "./NumberField";
import { RangeInput } from "./RangeInput";

export interface SliderMarks {
  /** Ranges of values to colour on the track. */
  bands: { from: number; to: number; colour: string }[];
  /** Takes the place of the line of help. */
  caption: string;
}

interface Props {
  label: string;
  unit: string;
  help: string;
  range: readonly [number, number];
  whole?: boolean;
  value: number | undefined;
  /** What reset goes back to. */
  initial: number | undefined;
  marks?: SliderMarks;
  /** Throws if the value is refused. */
  onValue: (value: number) => void;
  /** Shown under the track. */
  children?: ComponentChildren;
}

export function Slider({
  label,
  unit,
  help,
  range,
  whole,
  value,
  initial,
  marks,
  onValue,
  children,
}: Props): JSX.Element {
  const id = useId();
  const [problem, onProblem] = useProblem(value);
  const [min, max] = range;
  const step = whole ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100));
  const share = (at: number) => `${Math.min(Math.max((at - min) / (max - min), 0), 1) * 100}%`;
  const set = (next: number) => {
    try {
      onValue(next);
      onProblem();
    } catch (error) {
      onProblem(explain(error));
    }
  };

  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <NumberField
        label={`${label} value`}
        value={value}
        step={step}
        onValue={onValue}
        onProblem={onProblem}
      />
      <span class="unit">{unit}</span>
      <IconButton
        icon="restart"
        label={`Reset ${label}`}
        disabled={initial === undefined || value === initial}
        onClick={() => set(initial ?? 0)}
      />
      <div class="track" style={{ "--filled": share(value ?? min) }}>
        <RangeInput
          id={id}
          min={min}
          max={max}
          step={step}
          value={value ?? min}
          aria-describedby={`${id}-help`}
          aria-valuetext={value === undefined ? undefined : `${short(value)} ${unit}`}
          onValue={set}
        />
        <div class="bands">
          {marks?.bands.map(({ from, to, colour }) => (
            <i
              key={from}
              style={{ left: share(from), right: `calc(100% - ${share(to)})`, background: colour }}
            />
          ))}
        </div>
      </div>
      {children}
      <p id={`${id}-help`} class={problem ? "help problem" : "help"} role={problem ? "alert" : undefined}>
        {problem?.replace(/^tuning\.\w+:/, label).replace(/^jump:/, "A jump") ?? marks?.caption ?? help}
      </p>
    </div>
  );
}
