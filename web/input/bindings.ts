// Which physical keys do what. Codes, not characters, so that any layout or input mode works.

import { preference } from "../state/preferences";

export const ACTIONS = {
  left: { label: "Left", keys: ["ArrowLeft", "KeyA"] },
  right: { label: "Right", keys: ["ArrowRight", "KeyD"] },
  up: { label: "Up", keys: ["ArrowUp", "KeyW"] },
  down: { label: "Down", keys: ["ArrowDown", "KeyS"] },
  jump: { label: "Jump", keys: ["Space", "KeyZ"] },
  run: { label: "Run", keys: ["ShiftLeft", "ShiftRight"] },
  dash: { label: "Dash", keys: ["KeyX"] },
  lift: { label: "Lift", keys: ["KeyC"] },
  fire: { label: "Fire a missile", keys: ["KeyF"] },
  pause: { label: "Pause", keys: ["KeyP"] },
  step: { label: "Step", keys: ["Period"] },
  back: { label: "Step back", keys: ["Comma"] },
  restart: { label: "Restart", keys: ["KeyR"] },
  overlay: { label: "Overlay", keys: ["KeyO"] },
};

export type Action = keyof typeof ACTIONS;
export const actions = Object.keys(ACTIONS) as Action[];

/** The actions whose keys the user has changed. */
export const rebound = preference<Partial<Record<Action, string[]>>>("keys", {}, (stored) =>
  Object.values(stored).every(
    (codes) => Array.isArray(codes) && codes.every((code) => typeof code === "string"),
  ),
);
export const upJumps = preference("upJumps", true, (stored) => typeof stored === "boolean");

export function keysOf(action: Action): string[] {
  return (rebound.value[action] ?? ACTIONS[action].keys).filter(canBind);
}

/** The system takes Meta for its own shortcuts, and macOS reports no key's release while it is down. */
export function canBind(code: string): boolean {
  return !/^(Meta|OS)/.test(code);
}

export function actionOf(code: string): Action | undefined {
  return actions.find((action) => keysOf(action).includes(code));
}

/** Puts `code` in one of the action's places. Whatever had it gets the key that was there in exchange. */
export function bind(action: Action, place: number, code: string): void {
  const owner = actionOf(code);
  const displaced = keysOf(action)[place];
  const keys = owner ? keysOf(owner).flatMap((key) => (key === code ? (displaced ?? []) : key)) : [];
  if (owner) rebound.value = { ...rebound.value, [owner]: keys };
  rebound.value = { ...rebound.value, [action]: keysOf(action).toSpliced(place, 1, code) };
}

const NAMES: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Period: ".",
  Comma: ",",
};

export function keyName(code: string): string {
  return NAMES[code] ?? code.replace(/^(Key|Digit)/, "").replace(/(.+)(Left|Right)$/, "$2 $1");
}

/** The name of an action's first key. */
export function keyFor(action: Action): string {
  return keyName(keysOf(action)[0] ?? "no key");
}
