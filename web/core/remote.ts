// The page's end of a worker. Comlink makes the calls; this adds a failure to load, which it would wait on for ever.

import { type Remote, wrap } from "comlink";

export class Connection<Api> {
  readonly #api: Remote<Api>;
  readonly #waiting = new Set<(failure: Error) => void>();
  #failure: Error | undefined;

  constructor(private readonly worker: Worker) {
    this.#api = wrap<Api>(worker);
    worker.onerror = () => {
      this.#failure = new Error("Part of the page could not be loaded. Check the connection and try again.");
      for (const reject of this.#waiting) reject(this.#failure);
    };
  }

  call<Answer extends Promise<unknown>>(use: (api: Remote<Api>) => Answer): Promise<Awaited<Answer>> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#waiting.add(reject);
      void Promise.resolve(use(this.#api))
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /** Stops its work at once and frees its memory. */
  close(): void {
    this.worker.terminate();
  }
}
