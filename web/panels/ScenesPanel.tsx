// Saving and opening files, the gallery, and the autosaves in this browser.

import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { presets } from "../core/wasm";
import { current, saveFile } from "../state/autosave";
import { about, core, rename } from "../state/design";
import { download, fileName } from "../state/download";
import { openFiles, withImporter } from "../state/files";
import { GALLERY, openBuiltIn, openPresetLevel } from "../state/gallery";
import { report } from "../state/notices";
import { deleteSaves, listSaves, type Save } from "../state/saves";
import { openEarlier } from "../state/workspace";
import { IconButton } from "./Icon";

export default function ScenesPanel(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div class="stack">
      <label class="field">
        Name
        <input
          type="text"
          value={about.value.name ?? ""}
          placeholder="Untitled"
          onInput={({ currentTarget }) => rename(currentTarget.value)}
        />
      </label>
      <div class="row">
        <button type="button" onClick={() => picker.current?.click()}>
          Open file…
        </button>
        <button type="button" onClick={saveFile}>
          Save file
        </button>
        <button type="button" onClick={saveTrace}>
          Save trace as CSV
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          multiple
          aria-label="Scene file"
          onChange={async ({ currentTarget }) => {
            await openFiles([...(currentTarget.files ?? [])]);
            currentTarget.value = "";
          }}
        />
      </div>
      <p class="help">
        You can also drop a file on the page. Opening never loses work: undo goes back, even after a reload.
      </p>

      <h2>Your own level</h2>
      <div class="row">
        <button type="button" onClick={() => withImporter(({ importFiles }) => importFiles([]))}>
          Import from Tiled or LDtk…
        </button>
        {about.value.source && (
          <button type="button" onClick={() => withImporter(({ importAgain }) => importAgain())}>
            Change roles…
          </button>
        )}
      </div>

      <h2>Gallery</h2>
      <div class="cards">
        {GALLERY.map(({ file, title, blurb }) => (
          <button type="button" key={file} onClick={() => openBuiltIn(file)}>
            <b>{title}</b> <span class="help">{blurb}</span>
          </button>
        ))}
      </div>
      <h2>Presets, each in a level of its own</h2>
      <div class="row">
        {presets.map((preset) => (
          <button type="button" key={preset.name} title={preset.note} onClick={() => openPresetLevel(preset)}>
            {preset.label}
          </button>
        ))}
      </div>
      <Autosaves />
    </div>
  );
}

function saveTrace(): void {
  try {
    download(fileName(about.peek().name, "csv"), core.peek().csv());
  } catch (error) {
    report("The trace was not saved", error);
  }
}

function Autosaves(): JSX.Element {
  const saves = useSignal<Save[]>([]);
  const refresh = async (open: string) => {
    // Blocked storage has been reported already.
    saves.value = (await listSaves().catch(() => [])).filter(({ id, precious }) => precious && id !== open);
  };
  useSignalEffect(() => void refresh(current.value.id));

  const remove = async ({ id, title }: Save) => {
    if (!confirm(`Delete the autosave of “${title}”? This cannot be undone.`)) return;
    await deleteSaves([id]).catch((error) => report("It could not be deleted", error));
    await refresh(current.peek().id);
  };
  return (
    <>
      <h2>Your earlier work</h2>
      {saves.value.length === 0 && (
        <p class="help">Each scene that you change is kept here, in this browser.</p>
      )}
      <ul class="saves">
        {saves.value.map((save) => (
          <li key={save.id}>
            <button type="button" onClick={() => openEarlier(save.id)}>
              <b>{save.title}</b>{" "}
              <span class="help">
                {new Date(save.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
              </span>
            </button>
            <IconButton icon="close" label={`Delete ${save.title}`} onClick={() => remove(save)} />
          </li>
        ))}
      </ul>
    </>
  );
}
