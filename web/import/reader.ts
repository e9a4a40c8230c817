// The page's end of the import worker.

import type { Calls } from "./worker";

type Reply = { value?: unknown; error?: string };

/** A worker that holds one level. Closing it stops its work at once and frees its memory. */
export class Reader {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  /** The worker replies in the order of the calls. */
  readonly #waiting: ((reply: Reply) => void)[] = [];
  #failure?: Reply;

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#waiting.shift()?.(data);
    this.#worker.onerror = () => {
      this.#failure = { error: "The importer could not be loaded. Check the connection and try again." };
      for (const settle of this.#waiting.splice(0)) settle(this.#failure);
    };
  }

  async call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    this.#worker.postMessage([name, ...args]);
    const { value, error } =
      this.#failure ?? (await new Promise<Reply>((settle) => this.#waiting.push(settle)));
    if (error !== undefined) throw new Error(error);
    return value as Awaited<ReturnType<Calls[Name]>>;
  }

  close(): void {
    this.#worker.terminate();
  }
}
