// A game's own numbers, in and out. The page loads this when it first has a loop or a log.

import "./loop.css";

export { Changes } from "./Changes";
export { showFit } from "./FitDialog";
export { openLoop } from "./game";
export { LoopPanel } from "./LoopPanel";
export { OwnNumbers } from "./OwnNumbers";
