// Starts the playground. If the core cannot load, or stops, it says so and hands the user's scene back.

import { download } from "./state/download";
import { latestSave } from "./state/saves";

const element = (id: string) => document.getElementById(id) as HTMLElement;

async function showCrash(what: string, error: unknown): Promise<void> {
  const dialog = element("crash") as HTMLDialogElement;
  if (dialog.open) return;
  element("crash-title").textContent = what;
  element("crash-reason").textContent = String(error);
  dialog.showModal();
  const scene = (await latestSave().catch(() => undefined))?.[1];
  element("crash-rescue").hidden = scene === undefined;
  element("crash-rescue").onclick = () => download("rescued-scene.json", scene ?? "");
}

function watchCore(error: unknown): void {
  if (error instanceof WebAssembly.RuntimeError) void showCrash("Hangtime's core has stopped", error);
}

addEventListener("error", (event) => watchCore(event.error));
addEventListener("unhandledrejection", (event) => watchCore(event.reason));
element("crash-reload").onclick = () => location.reload();

import("./app")
  .then(({ start }) => start(element("app")))
  .catch((error) => showCrash("Hangtime could not start", error));
