// Loading the WebAssembly module, and reading its memory.

import instantiate from "../../../web/wasm/sim/sim.js";
import { refuse } from "./check.js";

let loading: Promise<void> | undefined;
let memory: WebAssembly.Memory | undefined;
let view = new Float64Array(0);
let bytes: Uint8Array = new Uint8Array(0);

/**
 * Loads the simulation. Await it once, before the first `new World`.
 * @param source The address or the contents of `sim_bg.wasm`, if it is not beside this module.
 */
export default function init(
  source: string | URL | Response | BufferSource | WebAssembly.Module = new URL(
    "sim_bg.wasm",
    import.meta.url,
  ),
): Promise<void> {
  loading ??= load(source).catch((cause) => {
    loading = undefined;
    throw new Error(`init: could not load the simulation: ${cause.message}`, { cause });
  });
  return loading;
}

async function load(source: string | URL | Response | BufferSource | WebAssembly.Module): Promise<void> {
  // Node does not fetch files. An import of "node:fs" would upset bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const isFile = files && source instanceof URL && source.protocol === "file:";
  ({ memory } = await instantiate({ module_or_path: isFile ? await files.readFile(source) : source }));
}

export function checkLoaded(): void {
  if (!memory) throw new Error("init: await init() before making a World");
}

/** All of the module's memory, good until the next call into it. A view is emptied when memory grows. */
export function heap(): Float64Array {
  if (view.length === 0 && memory) view = new Float64Array(memory.buffer);
  return view;
}

/** As {@link heap}, in bytes. */
export function heapBytes(): Uint8Array {
  if (bytes.length === 0) bytes = new Uint8Array(heap().buffer);
  return bytes;
}

/** Copies part of a view of memory to a new array, or to the start of `into`. */
export function copy<T extends Uint8Array | Float64Array>(
  view: T,
  start: number,
  length: number,
  into?: T,
): T {
  if (into === undefined) return view.slice(start, start + length) as T;
  if (!(into instanceof view.constructor)) refuse("into", `a ${view.constructor.name}`, into);
  if (into.length < length) refuse("into.length", `at least ${length}`, into.length);
  into.set(view.subarray(start, start + length));
  return into.length === length ? into : (into.subarray(0, length) as T);
}
