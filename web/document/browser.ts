// The parts of the browser that keep work. A test gives each of its tabs one of its own.

export type Browser = Pick<Window, "localStorage" | "sessionStorage"> & {
  /** A page that is not served securely has neither. */
  navigator: Partial<Pick<Navigator, "locks" | "storage">>;
};

type Area = "localStorage" | "sessionStorage";

/** What `remember` was given. Storage that is blocked or damaged holds nothing. */
export function recall<T>(browser: Browser, area: Area, key: string): T | undefined {
  try {
    return JSON.parse(browser[area].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns false if storage is blocked or full. */
export function remember(browser: Browser, area: Area, key: string, value: unknown): boolean {
  try {
    browser[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
