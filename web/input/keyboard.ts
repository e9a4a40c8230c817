// The keyboard: game keys and shortcuts, and who has the keys when a control has the focus.

import { Button, Flag } from "../core/frame";
import { overlayShown } from "../draw/overlay";
import { cursor, frames, redo, saveFile, transport, undo } from "../state/work";
import { type Action, actionOf, upJumps } from "./bindings";
import { hold, releaseAll } from "./controls";
import { fireAtWill } from "./fire";

const COMMANDS: Partial<Record<Action, () => void>> = {
  fire: fireAtWill,
  pause: transport.togglePause,
  step: transport.stepOnce,
  back: () => transport.seek(cursor.peek() - 1),
  restart: transport.restart,
  overlay: () => {
    overlayShown.value = !overlayShown.value;
  },
};
const REPEATING: Action[] = ["step", "back", "fire"];

/** Whether the user is typing, or is in a dialog. */
export function isTyping({ target }: Event): boolean {
  const typed = "input:not([type=range], [type=checkbox], [type=radio], [type=file]), textarea, dialog";
  return target instanceof Element && target.closest(typed) !== null;
}

/** A control that has the focus keeps the keys that work it. */
function belongsToControl({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  const moves = /^(Arrow|Page|Home|End)/.test(code);
  if (target.matches("select")) return target === document.activeElement;
  if (target.matches("[type=range]")) return moves;
  if (moves) return target.matches("[role=tab], [type=radio], pre");
  return ["Space", "Enter"].includes(code) && target.matches("button, summary, input, a");
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented) return;
  const action = actionOf(event.code);
  const isModifier = /^(Control|Alt)/.test(event.code);
  const isShortcut = event.metaKey || (!isModifier && (event.ctrlKey || event.altKey) && !holdsModifier());
  if (isShortcut) shortcut(event);
  if (isShortcut || !action || isTyping(event) || belongsToControl(event)) return;
  event.preventDefault();
  if (event.repeat && !REPEATING.includes(action)) return;
  if (action in Button) hold(event.code, buttonsOf(action as keyof typeof Button));
  else COMMANDS[action]?.();
}

/** With Ctrl or Alt bound to a move, holding it must not turn the other keys into shortcuts. */
function holdsModifier(): boolean {
  return ["ControlLeft", "ControlRight", "AltLeft", "AltRight"].some(actionOf);
}

function buttonsOf(action: keyof typeof Button): number {
  const atLadder = frames.now.player.flags & (Flag.atLadder | Flag.climbing);
  return Button[action] | (action === "up" && upJumps.peek() && !atLadder ? Button.jump : 0);
}

function shortcut(event: KeyboardEvent): void {
  // Shortcuts go by the letter, as in other programs, and by position where the letter is not Latin.
  const letter = /^[a-z]$/i.test(event.key)
    ? event.key.toLowerCase()
    : event.code.replace("Key", "").toLowerCase();
  const command = event.altKey
    ? undefined
    : { z: event.shiftKey ? redo : undo, y: redo, s: saveFile }[letter];
  // A field has an undo of its own.
  if (!command || (isTyping(event) && command !== saveFile)) return;
  event.preventDefault();
  void command();
}

function onKeyUp({ code }: KeyboardEvent): void {
  // While Meta is down, macOS reports no other key's release.
  if (code.startsWith("Meta")) releaseAll();
  else hold(code, 0);
}

/** After the pointer has worked a control, the keys go back to the game. A control reached by Tab keeps them. */
function returnKeysAfterPointer(): void {
  let byPointer = false;
  const giveBack = (controls: string) => {
    const focused = document.activeElement;
    if (
      byPointer &&
      focused instanceof HTMLElement &&
      focused.matches(controls) &&
      !focused.closest("dialog")
    )
      focused.blur();
  };
  addEventListener("pointerdown", () => (byPointer = true), { capture: true });
  addEventListener("keydown", ({ code }) => (byPointer &&= code !== "Tab"), { capture: true });
  for (const type of ["pointerup", "click"]) {
    addEventListener(type, () =>
      giveBack("[type=range], [type=checkbox], [type=radio], summary, button:not(.keeps-focus)"),
    );
  }
  addEventListener("change", () => giveBack("select"));
  // A list that was opened and shut again without a choice still has the focus. Older browsers lack `:open`,
  // which `:is` forgives.
  addEventListener("keydown", () => giveBack("select:not(:is(:open))"), { capture: true });
  addEventListener("keydown", ({ key }) => key === "Enter" && giveBack("input"));
}

export function listenToKeyboard(): void {
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", onKeyUp);
  addEventListener("blur", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
  returnKeysAfterPointer();
}
