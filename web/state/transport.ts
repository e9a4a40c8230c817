// Play, pause, seek and restart, and the fixed tick behind them.

import { batch, effect, signal } from "@preact/signals";
import { type Frame, Happened, type Happenings, readFrame, readHappenings, Trail } from "../core/frame";
import type { Span } from "../core/scene";
import { about, core, level, pinned, reopenings, tuning } from "./design";
import { keepRun } from "./history";
import { reducedMotion } from "./preferences";

/** No frame catches up on more than this, as after a hidden tab. In seconds. */
const LONGEST_FRAME = 0.1;
/** Time that a frame may spend on trails, in milliseconds, and the character steps between two looks at the clock. */
const TRAIL_BUDGET = 7;
const TRAIL_SLICE = 8000;
/** The rest at the end of a run that is being shown off, in seconds. */
const SHOWCASE_REST = 1.2;
/** A longer run is not shown off, and play pauses after this long without input. In seconds. */
const LONGEST_SHOWCASE = 20;
const LONGEST_IDLE = 120;

/** Live play is recorded. Watching plays the recording, and goes live at its end. */
export const mode = signal<"live" | "paused" | "watching">("paused");
/** The scene's own run is being shown over and over. Taking over starts a new run. */
export const showcase = signal(false);
export const playbackRate = signal(1);
/** An index: the last few seconds, each jump, or the whole run. */
export const stretch = signal(0);
export const cursor = signal(0);
export const end = signal(0);
/** Goes up whenever the recorded run changes. */
export const runVersion = signal(0);
export const trails = signal<{ recorded?: Trail; retuned?: Trail; pinned?: Trail }>({});

/** The last two ticks, and how far from one to the other this frame is. */
export const frames = { before: readFrame(core.peek()), now: readFrame(core.peek()), blend: 1 };
/** Each is told of every tick that is played or watched. */
export const tickListeners: ((happenings: Happenings, frame: Frame) => void)[] = [];

/** Ticks that are owed but not yet played. */
let owed = 0;
let trailsAreComplete = false;
let runIsSpare = false;
/** Ticks without input when play last went live. */
let idleAtStart = 0;

effect(() => {
  core.value.setStretch(stretch.value);
  refresh();
});
effect(() => {
  void [tuning.value, level.value, pinned.value];
  refresh();
});

reopenings.subscribe((count) => {
  if (count === 0) return;
  beginReview();
  runVersion.value++;
});

/** Reads the core again, after anything but a tick has changed it. */
function refresh(): void {
  const playground = core.peek();
  frames.before = frames.now = readFrame(playground);
  [cursor.value, end.value, trailsAreComplete] = [playground.cursor(), playground.end(), false];
}

/**
 * Starts on a scene that has just been opened. It plays if it has no run. A short run is shown from its start
 * if that is wanted, and any other is paused at its end. A `spare` run is nobody's work.
 */
export function beginReview({ showOff = false, spare = false } = {}): void {
  const playground = core.peek();
  if (playground.end() === 0) {
    restart();
    return;
  }
  const shows = showOff && playground.end() <= LONGEST_SHOWCASE * about.peek().tick_rate;
  [stretch.value, runIsSpare, owed] = [shows ? 2 : 0, spare, 0];
  playground.setStretch(stretch.peek());
  if (shows) playground.seek(0);
  [showcase.value, mode.value] = [shows, shows && !reducedMotion.peek() ? "watching" : "paused"];
  refresh();
}

/** Plays live from the tick that is shown, or from the start if a run is being shown off. */
export function takeOver(): void {
  if (showcase.peek()) {
    keepUsersRun();
    restart();
  } else if (mode.peek() !== "live") {
    goLive();
  }
}

function keepUsersRun(): void {
  if (!runIsSpare && end.peek() > core.peek().idle()) keepRun();
}

function goLive(): void {
  core.peek().resume();
  idleAtStart = core.peek().idle();
  batch(() => {
    [mode.value, showcase.value, runIsSpare, owed] = ["live", false, false, 0];
    refresh();
  });
}

export function restart(): void {
  core.peek().restart("[]");
  batch(() => {
    if (showcase.peek()) stretch.value = 0;
    goLive();
  });
}

/** Replaces the run with these inputs, and shows it over and over, without the launchers. */
export function showRun(inputs: readonly Span[]): void {
  keepUsersRun();
  core.peek().rehearse(JSON.stringify(inputs));
  runIsSpare = true;
  batch(() => {
    [stretch.value, showcase.value, mode.value, owed] = [2, true, "watching", 0];
    runVersion.value++;
    refresh();
  });
}

export function pause(): void {
  seek(core.peek().cursor());
}

export function togglePause(): void {
  if (mode.peek() !== "paused") pause();
  else if (cursor.peek() < end.peek()) [mode.value, owed] = ["watching", 0];
  else goLive();
}

export function seek(tick: number): void {
  core.peek().seek(Math.max(0, tick));
  batch(() => {
    [mode.value, showcase.value] = ["paused", false];
    refresh();
  });
}

/** Goes one tick on: through the recording if there is more of it, and otherwise by playing. */
export function stepOnce(): void {
  pause();
  playTick(cursor.peek() === end.peek());
  pause();
}

export function fire(x: number, y: number, heading: number): void {
  takeOver();
  core.peek().fire(x, y, heading);
}

function playTick(live: boolean): void {
  const playground = core.peek();
  if (live) playground.step(1);
  else playground.seek(playground.cursor() + 1);
  const happenings = readHappenings(playground);
  const next = readFrame(playground);
  [frames.before, frames.now] = [happenings.happened & Happened.respawn ? next : frames.now, next];
  for (const listener of tickListeners) listener(happenings, next);
  if (live) runVersion.value++;
  // Watching can move on to another stretch of the run.
  else trailsAreComplete &&= playground.advanceTrails(0);
}

/** Moves on by one frame's time, in whole ticks. */
export function advance(seconds: number): void {
  const [playground, rate] = [core.peek(), about.peek().tick_rate];
  batch(() => {
    if (mode.peek() !== "paused") owed += Math.min(seconds, LONGEST_FRAME) * playbackRate.peek() * rate;
    while (owed >= 1 && mode.peek() !== "paused") {
      if (mode.peek() === "live" || playground.cursor() < playground.end()) {
        playTick(mode.peek() === "live");
        owed--;
      } else if (!showcase.peek()) {
        goLive();
      } else if (owed < SHOWCASE_REST * rate) {
        break;
      } else {
        playground.seek(0);
        owed = 0;
        refresh();
      }
    }
    // A page that is left open would otherwise record, and later have to replay, hours of nothing.
    if (mode.peek() === "live" && playground.idle() >= idleAtStart + LONGEST_IDLE * rate) pause();
    frames.blend = mode.peek() === "paused" ? 1 : Math.min(owed, 1);
    if (!trailsAreComplete) advanceTrails();
    [cursor.value, end.value] = [playground.cursor(), playground.end()];
  });
}

function advanceTrails(): void {
  const [playground, deadline] = [core.peek(), performance.now() + TRAIL_BUDGET];
  do trailsAreComplete = playground.advanceTrails(TRAIL_SLICE);
  while (!trailsAreComplete && performance.now() < deadline);
  const [recorded, retuned, pinned] = [0, 1, 2].map((track) => Trail.read(playground, track));
  trails.value = { recorded, retuned, pinned };
  // The retuned world is known only once its trail has got that far.
  if (retuned) frames.before = frames.now = readFrame(playground);
}
