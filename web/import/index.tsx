// The way into the importer. The page loads it when a level is first dropped or asked for.

import { render } from "preact";
import { pause } from "../state/transport";
import { Dialog } from "./Dialog";
import { list } from "./dropped";
import "./import.css";
import { Session } from "./session";
import { filesOfOpenLevel } from "./shown";

let session: Session | undefined;

/** Opens the dialog with these files, or adds them to it. */
export async function importFiles(items: readonly (File | FileSystemDirectoryEntry)[]): Promise<void> {
  await openDialog().add(await list(items));
}

/** Opens the dialog on the level that is being played, or asks for its file if the page has been reloaded since. */
export async function importAgain(): Promise<void> {
  await openDialog().add(filesOfOpenLevel());
}

function openDialog(): Session {
  if (session) return session;
  pause();
  const host = document.body.appendChild(document.createElement("div"));
  const close = () => {
    session?.end();
    session = undefined;
    render(null, host);
    host.remove();
  };
  session = new Session();
  render(<Dialog session={session} onClose={close} />, host);
  return session;
}
