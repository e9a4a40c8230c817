// The keyboard: game keys and shortcuts.

import { Button, Flag } from "../core/frame";
import { overlayShown } from "../draw/overlay";
import { placedNear } from "../draw/terrain";
import { cursor, frames, level, mode, redo, saveFile, transport, tuning, undo } from "../state/work";
import { type Action, actionOf, keysOf, upJumps } from "./bindings";
import { hold, releaseAll } from "./controls";
import { fireAtWill } from "./fire";
import { belongsToControl, isTyping, leavesNumberField, returnKeysAfterPointer } from "./focus";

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

/** The game keys that are down, but for modifiers. */
const down = new Set<string>();
/** Whether any has been down since Ctrl or Alt was pressed. */
let isMidPlay = false;

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented) return;
  const { code } = event;
  const isChordKey = /^(Control|Alt)/.test(code);
  if (isChordKey && !event.repeat) isMidPlay = down.size > 0;
  const action = actionOf(code);
  const command = shortcutOf(event);
  // With Ctrl bound to a move, Ctrl+Z is a jump in the middle of play, and undo otherwise.
  if (command && !(action && isMidPlay && modifiersPlay(event))) {
    // A field has an undo of its own.
    if (isTyping(event) && command !== saveFile) return;
    event.preventDefault();
    void command();
    return;
  }
  if (!action || !modifiersPlay(event)) return;
  // The Ctrl of a shortcut must not take over from a paused run, and drop the rest of it.
  if (isChordKey && mode.peek() !== "live") return;

  const leavesField = leavesNumberField(event);
  if (leavesField) (event.target as HTMLElement).blur();
  else if (isTyping(event) || belongsToControl(event)) return;
  event.preventDefault();
  if (event.repeat && !leavesField && !REPEATING.includes(action)) return;
  if (action in Button) press(code, action as keyof typeof Button);
  else COMMANDS[action]?.();
}

function press(code: string, action: keyof typeof Button): void {
  if (!/^(Control|Alt|Shift)/.test(code)) {
    down.add(code);
    isMidPlay = true;
  }
  // An Up that is held hands the jump button over, so that this press is a new one.
  if (action === "jump") for (const key of keysOf("up")) if (down.has(key)) hold(key, Button.up);
  hold(code, Button[action] | (action === "up" && upIsFreeToJump() ? Button.jump : 0));
}

function upIsFreeToJump(): boolean {
  const atLadder = frames.now.player.flags & (Flag.atLadder | Flag.climbing);
  const { dash_speed, max_dashes } = tuning.peek();
  return upJumps.peek() && !atLadder && !(dash_speed && max_dashes) && !upTeleports();
}

function upTeleports(): boolean {
  const { x, y, width, height } = frames.now.player;
  const near = placedNear([x - width / 2, y - height, width, height], level.peek()) ?? [];
  return near.some(({ block, absent }) => block.button === "up" && !absent);
}

/** Whether each modifier that is down is one that the user has bound, and so no part of a browser's shortcut. */
function modifiersPlay({ ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  const isBound = (name: string) => [`${name}Left`, `${name}Right`].some(actionOf);
  return !metaKey && (!ctrlKey || isBound("Control")) && (!altKey || isBound("Alt"));
}

function shortcutOf({
  key,
  code,
  ctrlKey,
  metaKey,
  altKey,
  shiftKey,
}: KeyboardEvent): (() => unknown) | undefined {
  if (altKey || !(ctrlKey || metaKey)) return undefined;
  // Shortcuts go by the letter, as in other programs, and by position where the letter is not Latin.
  const letter = /^[a-z]$/i.test(key) ? key : code.replace("Key", "");
  return { z: shiftKey ? redo : undo, y: redo, s: saveFile }[letter.toLowerCase()];
}

function letGo(): void {
  down.clear();
  releaseAll();
}

function onKeyUp({ code }: KeyboardEvent): void {
  // While Meta is down, macOS reports no other key's release.
  if (code.startsWith("Meta")) letGo();
  down.delete(code);
  hold(code, 0);
}

export function listenToKeyboard(): void {
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", onKeyUp);
  addEventListener("blur", letGo);
  document.addEventListener("visibilitychange", letGo);
  returnKeysAfterPointer();
}
