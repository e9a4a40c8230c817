// A slider's track and thumb. A finger that scrolls across it leaves its value alone.

import type { InputHTMLAttributes, JSX } from "preact";
import { useRef } from "preact/hooks";

/** How far a finger goes before its direction tells a drag from a scroll, in CSS pixels. */
const SLOP = 8;

interface Props extends Pick<InputHTMLAttributes, "id" | "min" | "max" | "step"> {
  value: number;
  onValue: (value: number) => void;
}

export function RangeInput({ value, onValue, ...attributes }: Props): JSX.Element {
  // Browsers move the thumb as soon as a finger lands. That is held back until the finger drags or taps.
  const finger = useRef<{ from: Touch; does?: "drag" | "scroll"; asked?: number }>(undefined);

  const onTouchMove = ({ targetTouches: [to] }: TouchEvent) => {
    if (!to || !finger.current) return;
    const across = Math.abs(to.clientX - finger.current.from.clientX);
    const down = Math.abs(to.clientY - finger.current.from.clientY);
    if (Math.max(across, down) > SLOP) finger.current.does ??= across > down ? "drag" : "scroll";
  };
  const onTouchEnd = ({ type }: TouchEvent) => {
    const { does, asked } = finger.current ?? {};
    finger.current = undefined;
    if (type === "touchend" && !does && asked !== undefined) onValue(asked);
  };
  const onInput = (input: HTMLInputElement) => {
    if (!finger.current || finger.current.does === "drag") return onValue(input.valueAsNumber);
    finger.current.asked = input.valueAsNumber;
    input.valueAsNumber = value;
  };

  return (
    <input
      {...attributes}
      type="range"
      value={value}
      onTouchStart={({ targetTouches: [from] }) => {
        finger.current = from && { from };
      }}
      onTouchMove={onTouchMove}
      onTouchEnd={onTouchEnd}
      onTouchCancel={onTouchEnd}
      onInput={({ currentTarget }) => onInput(currentTarget)}
    />
  );
}
