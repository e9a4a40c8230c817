// What a file in suites/ is. Node and the browser both import it, so what needs one of them is imported late.

/**
 * @typedef {object} Suite
 * @property {Table[]} [tables] Timings.
 * @property {(browser: import("@playwright/test").Browser) => Promise<string>} [report] Any other Markdown.
 *
 * @typedef {object} Table
 * @property {string} title It says what one unit of work is.
 * @property {Record<string, () => Promise<Job>>} cases Each is set up in a page of its own.
 *   The ratios are to the first.
 *
 * @typedef {object} Job
 * @property {() => unknown} run Does some work. It is called many times, and must not be async.
 * @property {number} [units] How many units of work one call does, if not one.
 * @property {() => string} [check] Says what was done, and throws if that was not the intended work.
 */

/**
 * Imports a file by its path from the project's root, in the browser.
 * @param {string} path
 * @returns {Promise<any>}
 */
export const load = (path) => import(`/${path}`);

/**
 * @param {boolean} holds
 * @param {string} fault
 */
export function ensure(holds, fault) {
  if (!holds) throw new Error(fault);
}

/**
 * @param {string} title
 * @param {(string | number)[][]} rows The headings come first.
 */
export function markdown(title, [headings = [], ...rows]) {
  const lines = [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return `\n### ${title}\n\n${lines.join("\n")}`;
}

/** @param {number} value */
export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
