// The search's results, as the panel, the canvas and the sliders put them.

import { computed } from "@preact/signals";
import { figure } from "../core/format";
import { sliderMarks } from "../panels/ParamControl";
import type { SliderMarks } from "../panels/Slider";
import { results, solution, solveFor } from "./state";
import type { Press, Resolution, Route, Surface } from "./types";

export const headline = computed((): { text: string; tone: "good" | "warn" | "bad" | "muted" } => {
  const report = results.value?.report;
  if (report?.verdict === "reachable") {
    const isHard = report.route.presses.some(({ hard }) => hard);
    return isHard ? { text: "Reachable, but hard", tone: "warn" } : { text: "Reachable", tone: "good" };
  }
  if (report?.verdict === "no_route") return { text: "No route found", tone: "bad" };
  if (report?.verdict === "no_goal") return { text: "No goal", tone: "muted" };
  return report?.done ? { text: "Undecided", tone: "warn" } : { text: "Searching…", tone: "muted" };
});

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

export function resolution({ ticks, pixels }: Resolution): string {
  return `${count(ticks, "tick")} and ${figure(pixels)} px`;
}

export function slack(press: Press, side: "early" | "late", route: Route): string {
  return `${press[side]}${press[side] === route.most_slack ? "+" : ""}`;
}

/** The ticks on which a press works. */
export function timeFor({ early, late }: Press, route: Route): string {
  const ticks = early + 1 + late;
  return Math.max(early, late) === route.most_slack ? `${ticks}+ ticks` : count(ticks, "tick");
}

/** The peak of a slope can be stood on, but has no length to show. */
export function hasLength({ ends: [left, right] }: Surface): boolean {
  return left[0] < right[0];
}

const BANDS = { reachable: "var(--good)", no_route: "var(--bad)", undecided: "var(--warn)" };

/** Marks the slider of the parameter that is solved for. Returns the function that takes the marks away. */
export function markSlider(): () => void {
  const [name, found] = [solveFor.value, solution.value];
  const marks: SliderMarks | undefined = found && {
    bands: found.stretches.map(({ from, to, verdict }) => ({ from, to, colour: BANDS[verdict] })),
    caption: found.done ? `The goal is reached ${found.phrase}.` : "Solving…",
  };
  sliderMarks.value = marks ? { [name]: marks } : {};
  return () => (sliderMarks.value = {});
}
