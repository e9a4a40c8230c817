// A whole scene in the fragment of an address: gzip, whose checksum finds damage, then base64url.

import { core } from "./design";
import { notify, report } from "./notices";
import { openScene, saveFile } from "./workspace";

const PREFIX = "#scene=";
/** Browsers take longer addresses, but mail and chat programs cut them. In characters. */
const LONGEST_LINK = 60_000;
/** As the core's limit for a scene file. */
const LARGEST_SCENE = 32 * 2 ** 20;

async function toLink(scene: string): Promise<string> {
  const packed = new Blob([scene]).stream().pipeThrough(new CompressionStream("gzip"));
  const fragment = (await new Response(packed).bytes()).toBase64({
    alphabet: "base64url",
    omitPadding: true,
  });
  return new URL(PREFIX + fragment, location.href).href;
}

async function fromFragment(fragment: string): Promise<string> {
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

/** Opens the scene in the page's address, if there is one. A damaged one stays in the address. */
export async function openLink(): Promise<void> {
  if (!location.hash.startsWith(PREFIX)) return;
  try {
    openScene(await fromFragment(location.hash.slice(PREFIX.length)));
    // From here on it is autosaved, and a reload must not open it afresh.
    history.replaceState(null, "", location.pathname + location.search);
  } catch (error) {
    report("This link could not be opened", error);
  }
}

export async function shareLink(): Promise<void> {
  const [whole, design] = [core.peek().scene(), core.peek().design()];
  const link = await toLink(whole);
  if (link.length <= LONGEST_LINK) return offer(link);

  const shorter = await toLink(design);
  const tooLarge = `too large for a link (${link.length.toLocaleString()} characters; the limit is ${LONGEST_LINK.toLocaleString()})`;
  notify(
    shorter.length <= LONGEST_LINK
      ? {
          text: `With its run, this scene is ${tooLarge}.`,
          problem: true,
          action: { label: "Share without the run", run: () => offer(shorter) },
        }
      : {
          text: `This scene is ${tooLarge}. Share it as a file.`,
          problem: true,
          action: { label: "Save file", run: saveFile },
        },
  );
}

async function offer(link: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(link);
    notify({ text: "Link copied. The scene is in the link itself; no server has it.", copy: link });
  } catch {
    notify({ text: "Copy this link. The scene is in the link itself; no server has it.", copy: link });
  }
}
