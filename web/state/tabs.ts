// Which of the tabs beside the canvas is open.

import { signal } from "@preact/signals";

export const TABS = ["Tune", "Level", "Reach", "Scenes", "Export", "Keys"] as const;
export type Tab = (typeof TABS)[number];

export const openTab = signal<Tab>("Tune");
