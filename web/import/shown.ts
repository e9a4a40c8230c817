// The open work's imported files: keeping them, reading them back, and showing their art.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { computed, effect } from "@preact/signals";
import { Connection } from "../core/remote";
import type { KeptFile } from "../document/doc";
import { addLayer, Depth } from "../draw/layers";
import { blockOpacity } from "../draw/terrain";
import { report } from "../state/notices";
import { doc, work } from "../state/work";
import { Art } from "./art";
import { fileName, IMAGE } from "./dropped";
import type { Dropped, Reader } from "./types";

/** Enough to tell what collides, over the level's own images. */
const BLOCK_OPACITY = 0.3;
/** A game's other files are kept too, for its other levels, while they all come to no more than this. In bytes. */
const MOST_SPARE = 64 * 2 ** 20;

export function connect(): Reader {
  return new Connection(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
}

/** Hands files to the library. `used` are the paths that the level reads. */
export async function keep(files: Dropped[], used: string[]): Promise<KeptFile[]> {
  let room = MOST_SPARE;
  const isWanted = ({ path, file, key }: Dropped) => {
    if (key || used.includes(path)) return true;
    room -= file.size;
    return room >= 0;
  };
  const wanted = files.toSorted((a, b) => a.file.size - b.file.size).filter(isWanted);
  const kept = wanted.map(async ({ path, file, key }) => {
    if (key) return [{ path, key }];
    // One that has moved since it was picked is not needed, as the level was read without it.
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) return [];
    // Named by its content, it is stored once however often it is dropped. `crypto.subtle` would need HTTPS.
    const digest = bytesToHex(sha256(new Uint8Array(bytes)));
    work.library.keepFile(digest, bytes);
    return [{ path, key: digest }];
  });
  return (await Promise.all(kept)).flat();
}

export async function readKept(files: readonly KeptFile[]): Promise<Dropped[]> {
  const read = files.map(async ({ path, key }) => {
    const bytes = await work.library.readFile(key);
    return bytes ? [{ path, key, file: new File([bytes], fileName(path)) }] : [];
  });
  return (await Promise.all(read)).flat();
}

/** Draws the art of whichever level is open. Returns the function that stops it. */
export function showArt(): () => void {
  const files = computed(() => doc.value.files);
  const map = computed(() => doc.value.path);
  const levelName = computed(() => doc.value.source?.level);
  return effect(() => {
    const [kept, path, name] = [files.value, map.value, levelName.value];
    if (path === null || !kept.some((file) => IMAGE.test(file.path))) return;
    const art = new Art(connect());
    let hide = () => {};
    const show = async () => {
      const dropped = await readKept(kept);
      await art.reader.call((reader) => reader.take(dropped));
      const opened = await art.reader.call((reader) => reader.open(path, name));
      if (!("hasImages" in opened && opened.hasImages)) return art.close();
      hide = addLayer(Depth.art, ({ ctx }) => art.draw(ctx));
      blockOpacity.value = BLOCK_OPACITY;
    };
    show().catch((error) => report("The level's art could not be shown", error));
    return () => {
      hide();
      art.close();
      blockOpacity.value = 1;
    };
  });
}
