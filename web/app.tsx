// Puts the playground together, and opens a link, the last work or the opening scene.

import { render } from "preact";
import { listenToKeyboard } from "./input/keyboard";
import { Sidebar } from "./panels/Sidebar";
import { Stage } from "./panels/Stage";
import { Timeline } from "./panels/Timeline";
import { acceptDrops } from "./state/files";
import { openOpeningScene } from "./state/gallery";
import { openLink } from "./state/link";
import { restore } from "./state/workspace";

export async function start(root: HTMLElement): Promise<void> {
  if (!(await restore())) openOpeningScene();
  await openLink();
  addEventListener("hashchange", openLink);
  listenToKeyboard();
  acceptDrops();
  root.replaceChildren();
  render(
    <>
      <Stage />
      <Timeline />
      <Sidebar />
    </>,
    root,
  );
}
