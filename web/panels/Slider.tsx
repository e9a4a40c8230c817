// One parameter: a slider, a number field, a unit, a reset and a line of help.

import { signal, useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Param } from "../core/wasm";
import { baseline, scale, tuning } from "../state/design";
import { tune } from "../state/history";
import { short } from "./format";
import { IconButton } from "./Icon";
import { NumberField } from "./NumberField";

export interface SliderMarks {
  /** Ranges of values to colour on the track. */
  bands: { from: number; to: number; colour: string }[];
  /** Takes the place of the line of help. */
  caption: string;
}

/** By the parameter's name. */
export const sliderMarks = signal<Record<string, SliderMarks>>({});

/** The ends of a parameter's slider, at the open scene's scale. */
export function sliderRange(param: Param): [number, number] {
  const factor = param.hasPixels ? 2 ** Math.round(Math.log2(scale.value)) : 1;
  const [low, high] = param.slider;
  return [Math.max(low * factor, param.valid[0]), Math.min(high * factor, param.valid[1])];
}

interface Props {
  label: string;
  unit: string;
  help: string;
  range: [number, number];
  whole?: boolean;
  value: number | undefined;
  /** What reset goes back to. */
  initial: number | undefined;
  marks?: SliderMarks;
  /** Throws if the value is refused. */
  onValue: (value: number) => void;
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
}: Props): JSX.Element {
  const [id, problem] = [useId(), useSignal<string | undefined>(undefined)];
  const [min, max] = range;
  const step = whole ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100));
  const share = (at: number) => `${Math.min(Math.max((at - min) / (max - min), 0), 1) * 100}%`;
  const set = (next: number) => {
    onValue(next);
    problem.value = undefined;
  };

  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <NumberField
        label={`${label} value`}
        value={value}
        step={step}
        onValue={onValue}
        onProblem={(text) => {
          problem.value = text?.replace(/^tuning\.\w+:/, label);
        }}
      />
      <span class="unit">{unit}</span>
      <IconButton
        icon="restart"
        label={`Reset ${label}`}
        disabled={initial === undefined || value === initial}
        onClick={() => set(initial ?? 0)}
      />
      <div class="track" style={{ "--filled": share(value ?? min) }}>
        <input
          id={id}
          type="range"
          min={min}
          max={max}
          step={step}
          value={value ?? min}
          aria-describedby={`${id}-help`}
          aria-valuetext={value === undefined ? undefined : `${short(value)} ${unit}`}
          onInput={({ currentTarget }) => set(currentTarget.valueAsNumber)}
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
      <p
        id={`${id}-help`}
        class={problem.value ? "help problem" : "help"}
        role={problem.value ? "alert" : undefined}
      >
        {problem.value ?? marks?.caption ?? help}
      </p>
    </div>
  );
}

export function ParamControl({ param }: { param: Param }): JSX.Element {
  const { name, label, help, choices } = param;
  const [id, value] = [useId(), useComputed(() => tuning.value[name]).value];
  if (choices.length > 0) {
    return (
      <div class="slider choice">
        <label for={id}>{label}</label>
        <select id={id} value={value} onChange={({ currentTarget }) => tune({ [name]: currentTarget.value })}>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
        <p class="help">{help}</p>
      </div>
    );
  }
  return (
    <Slider
      {...param}
      range={sliderRange(param)}
      value={Number(value)}
      initial={Number(baseline.value[name])}
      marks={sliderMarks.value[name]}
      onValue={(next) => tune({ [name]: next })}
    />
  );
}
