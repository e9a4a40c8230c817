// Messages, over the top of the canvas.

import type { JSX } from "preact";
import { dismiss, notices } from "../state/notices";
import { IconButton } from "./Icon";

export function Notices(): JSX.Element {
  return (
    <div class="notices stack" role="status">
      {notices.value.map((notice) => (
        <div
          key={notice.text}
          class={notice.problem ? "notice problem" : "notice"}
          role={notice.problem ? "alert" : undefined}
        >
          <p>{notice.text}</p>
          {notice.action && (
            <button
              type="button"
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
          {notice.copy && (
            <input
              type="text"
              readOnly
              aria-label="Link"
              value={notice.copy}
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
          )}
        </div>
      ))}
    </div>
  );
}
