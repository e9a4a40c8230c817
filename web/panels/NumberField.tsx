// A number that acts as it is typed, and says why when it is refused.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { explain } from "../state/notices";
import { short } from "./format";

interface Props {
  label: string;
  value: number | undefined;
  /** Throws if the value is refused. */
  onValue: (value: number) => void;
  /** Called with the reason for a refusal, and with nothing once that no longer holds. */
  onProblem: (problem?: string) => void;
  /** If given, an empty field means this rather than a mistake. */
  onEmpty?: () => void;
  placeholder?: string;
  step?: number;
}

export function NumberField({
  label,
  value,
  onValue,
  onProblem,
  onEmpty,
  placeholder,
  step = 1,
}: Props): JSX.Element {
  /** What is being typed, which must not be rewritten under the user's hands. */
  const draft = useSignal<string | undefined>(undefined);

  const take = (input: HTMLInputElement): string | undefined => {
    try {
      if (!Number.isNaN(input.valueAsNumber)) onValue(input.valueAsNumber);
      else if (onEmpty && !input.validity.badInput) onEmpty();
      else return "Type a number.";
    } catch (error) {
      return explain(error);
    }
  };
  const nudge = (event: KeyboardEvent) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way) return;
    // The browser's own stepping would also call any value between two steps invalid.
    event.preventDefault();
    const input = event.currentTarget as HTMLInputElement;
    input.value = short((value ?? 0) + way * step);
    draft.value = undefined;
    onProblem(take(input));
  };

  return (
    <input
      type="number"
      step="any"
      aria-label={label}
      placeholder={placeholder}
      value={draft.value ?? (value === undefined ? "" : short(value))}
      onKeyDown={nudge}
      onInput={({ currentTarget }) => {
        draft.value = currentTarget.value;
        if (!take(currentTarget)) onProblem();
      }}
      onChange={({ currentTarget }) => {
        onProblem(take(currentTarget));
        draft.value = undefined;
      }}
      onBlur={() => {
        draft.value = undefined;
      }}
    />
  );
}
