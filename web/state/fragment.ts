// A whole scene in the fragment of an address: gzip, whose checksum finds damage, then base64url.

export const PREFIX = "#scene=";
/** As the core's limit for a scene file. */
const LARGEST_SCENE = 32 * 2 ** 20;

/** A link that opens `scene` in the playground at the address `playground`. */
export async function toLink(scene: string, playground: string | URL = location.href): Promise<string> {
  const packed = new Blob([scene]).stream().pipeThrough(new CompressionStream("gzip"));
  const fragment = (await new Response(packed).bytes()).toBase64({
    alphabet: "base64url",
    omitPadding: true,
  });
  return new URL(PREFIX + fragment, playground).href;
}

/** The scene in what follows `PREFIX`. */
export async function fromFragment(fragment: string): Promise<string> {
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      output.enqueue(chunk);
      // The core refuses what has come so far as too large.
      if (size > LARGEST_SCENE) output.terminate();
    },
  });
  try {
    // Text around a pasted link often leaves a full stop or a bracket on its end.
    const bytes = Uint8Array.fromBase64(fragment.replace(/[.,)>\]]+$/, ""), { alphabet: "base64url" });
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return await new Response(unpacked.pipeThrough(limited)).text();
  } catch {
    throw new Error("it is cut off or damaged. Ask for the whole link, or for the scene as a file.");
  }
}
