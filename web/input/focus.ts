// Who has the keys when a control has the focus: the control or the game.

/** Whether the user is typing, or is in a dialog. */
export function isTyping({ target }: Event): boolean {
  const typed = "input:not([type=range], [type=checkbox], [type=radio], [type=file]), textarea, dialog";
  return target instanceof Element && target.closest(typed) !== null;
}

/** A control that has the focus keeps the keys that work it. */
export function belongsToControl({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  const moves = /^(Arrow|Page|Home|End)/.test(code);
  if (target.matches("select")) return target === document.activeElement;
  if (target.matches("[type=range]")) return moves;
  if (moves) return target.matches("[role=tab], [type=radio], pre");
  return ["Space", "Enter"].includes(code) && target.matches("button, summary, input, a");
}

/** A number has no use for most keys, and an arrow that is held down is meant for the character. */
export function leavesNumberField({ target, key, code, repeat, ctrlKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || !target.matches("[type=number]") || target.closest("dialog"))
    return false;
  if (code === "ArrowLeft" || code === "ArrowRight") return repeat;
  return /^(Key|Space)/.test(code) && !/^[eE.,]$/.test(key) && !ctrlKey;
}

/** After the pointer has worked a control, the keys go back to the game. A control reached by Tab keeps them. */
export function returnKeysAfterPointer(): void {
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
