// Keys and pointers that play an experiment. Keys act only while the focus is inside it.

import type { Control } from "./core";
import type { Session } from "./session";

const KEYS: Record<Control, string[]> = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  jump: ["Space", "ArrowUp", "KeyW"],
  lift: ["Space", "ArrowUp", "KeyW"],
};

const COMMANDS: Record<string, (session: Session) => void> = {
  KeyP: (session) => session.togglePlay(),
  KeyR: (session) => session.restart(),
  Period: (session) => session.stepOnce(),
  Comma: (session) => session.seek(session.cursor.peek() - 1),
};

export function onKeyDown(session: Session, event: KeyboardEvent): void {
  const [target, { code }] = [event.target as HTMLElement, event];
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("[type=number], select")) return;
  COMMANDS[code]?.(session);

  // A slider keeps its arrows and any other control its space bar. Enter holds the pad button that has the focus.
  const own = target.dataset.control as Control | undefined;
  const isTaken = code === "Space" ? !own && target.matches("button, input") : target.matches("[type=range]");
  const control =
    code === "Enter" ? own : session.experiment.buttons.find((each) => KEYS[each].includes(code));
  if (!control || isTaken) return;
  event.preventDefault();
  if (!event.repeat) session.press(code, control);
}

/** Makes an element hold `control` for as long as a pointer is down on it. */
export function holdHandlers(
  session: Session,
  control: Control,
): Record<string, (event: PointerEvent) => void> {
  return {
    onPointerDown({ currentTarget, pointerId, button }) {
      if (button !== 0) return;
      (currentTarget as Element).setPointerCapture(pointerId);
      session.press(`pointer ${pointerId}`, control);
    },
    onLostPointerCapture: ({ pointerId }) => session.release(`pointer ${pointerId}`),
    // A long touch would open it.
    onContextMenu: (event) => event.preventDefault(),
  };
}
