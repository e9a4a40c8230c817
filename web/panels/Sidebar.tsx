// The panel beside the canvas, and its tabs. All but the first are loaded when they are opened.

import { signal, useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { shareLink } from "../state/link";
import { report } from "../state/notices";
import { canRedo, canUndo, redo, undo } from "../state/workspace";
import { IconButton } from "./Icon";
import { TunePanel } from "./TunePanel";

const TABS = {
  Tune: async () => ({ default: TunePanel }),
  Level: () => import("../editor/EditorPanel"),
  Reach: () => import("../reach/ReachPanel"),
  Scenes: () => import("./ScenesPanel"),
  Export: () => import("../export/ExportPanel"),
  Keys: () => import("./ControlsPanel"),
} satisfies Record<string, () => Promise<{ default: ComponentType }>>;

type Tab = keyof typeof TABS;
const tabs = Object.keys(TABS) as Tab[];

export const openTab = signal<Tab>("Tune");

export function Sidebar(): JSX.Element {
  const Panel = useSignal<ComponentType>(TunePanel);
  useSignalEffect(() => {
    const wanted = openTab.value;
    TABS[wanted]().then(
      (module) => {
        if (openTab.peek() === wanted) Panel.value = module.default;
      },
      (error) => report(`The ${wanted} tab could not be loaded`, error),
    );
  });
  return (
    <aside class="sidebar">
      <header class="row">
        <h1>Hangtime</h1>
        <a href="lessons/">Lessons</a>
        <IconButton icon="undo" label="Undo" shortcut="Ctrl+Z" disabled={!canUndo.value} onClick={undo} />
        <IconButton
          icon="redo"
          label="Redo"
          shortcut="Ctrl+Shift+Z"
          disabled={!canRedo.value}
          onClick={redo}
        />
        <button
          type="button"
          title="Copy a link that holds the level, the tuning and the run"
          onClick={shareLink}
        >
          Share
        </button>
      </header>
      <div role="tablist" aria-label="Tools" onKeyDown={moveBetweenTabs}>
        {tabs.map((tab) => (
          <button
            type="button"
            role="tab"
            key={tab}
            id={`tab-${tab}`}
            aria-selected={tab === openTab.value}
            tabIndex={tab === openTab.value ? 0 : -1}
            onClick={() => {
              openTab.value = tab;
            }}
          >
            {tab}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-labelledby={`tab-${openTab.value}`}>
        <Panel.value />
      </div>
    </aside>
  );
}

function moveBetweenTabs({ key }: KeyboardEvent): void {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const next = way && tabs.at((tabs.indexOf(openTab.value) + way) % tabs.length);
  if (!next) return;
  openTab.value = next;
  document.getElementById(`tab-${next}`)?.focus();
}
