// Buttons that show a small picture.

import type { Signal } from "@preact/signals";
import type { JSX } from "preact";

/** Strokes on a grid of 24. */
const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  step: "M6 6v12l9-6zM19 6v12",
  back: "M18 6v12l-9-6zM5 6v12",
  restart: "M5 12a7 7 0 1 0 2.5-5.4L5 9M5 4v5h5",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  plots: "M4 4v16h16M7 16c3-14 6-10 7-4s3 4 5 0",
  arc: "M3 19C7 1 17 1 21 19M12 5.5v.01",
  ruler: "M3 9h18v7H3zM7.5 9v3M12 9v4M16.5 9v3",
  overlay: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M9 9h6v6H9z",
  fire: "M20 4 8 8l4.5 3.5L16 16zM8.5 15.5 4 20",
  more: "M5 12h.5M11.75 12h.5M18.5 12h.5",
  up: "M6 14l6-6 6 6",
  close: "M6 6l12 12M18 6 6 18",
};

interface Props {
  icon: keyof typeof ICONS;
  label: string;
  /** Added to the tooltip. */
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, shortcut, pressed, disabled, onClick }: Props): JSX.Element {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return (
    <button
      type="button"
      class="icon"
      aria-label={label}
      title={title}
      aria-pressed={pressed}
      // A button that is really disabled would drop the focus when pressing it makes it so.
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

/** A button that switches `on`, and shows whether it is. */
export function IconToggle({
  on,
  ...look
}: Pick<Props, "icon" | "label" | "shortcut"> & { on: Signal<boolean> }): JSX.Element {
  const toggle = () => {
    on.value = !on.value;
  };
  return <IconButton {...look} pressed={on.value} onClick={toggle} />;
}
