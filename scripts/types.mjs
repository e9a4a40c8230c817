// Writes the TypeScript of what crosses a module's boundary into web/wasm/NAME/types.ts.
// crates/wasm/src/schema.rs describes it.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "json-schema-to-typescript";
import { fail, output, root } from "./shell.mjs";

/**
 * @typedef {{ name: string, description?: string, columns?: string[], bits?: [string, number][], items?: string[] }} Constant
 * @typedef {{ definitions: Record<string, any>, constants: Constant[] }} Module
 */

/** @param {string[]} names */
export async function writeTypes(names) {
  const features = ["schema", ...names].join();
  const command = ["run", "-p", "hangtime-wasm", "--example", "describe", "--features", features];
  /** @type {Record<string, Module>} */
  const modules = JSON.parse(output("cargo", command) ?? fail(`cargo ${command.join(" ")} failed`));
  for (const [name, { definitions, constants }] of Object.entries(modules)) {
    const style = name === "sim" ? PACKAGE_STYLE : PAGE_STYLE;
    const parts = [await declarations(definitions), ...constants.map((each) => constant(each, style))];
    const folder = join(root, "web", "wasm", name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "types.ts"), parts.join("\n"));
  }
}

/** @param {Module["definitions"]} definitions */
async function declarations(definitions) {
  const schema = JSON.parse(JSON.stringify({ type: "object", definitions }), simplified);
  const bannerComment = "// Written by scripts/types.mjs from the Rust types. Do not edit.";
  const options = { bannerComment, additionalProperties: false, unreachableDefinitions: true };
  return compile(schema, "Definitions", options);
}

/**
 * Makes one part of a schema say what TypeScript would.
 * @param {string} _key
 * @param {any} part
 */
function simplified(_key, part) {
  // A title would replace the type's name.
  if (typeof part?.title === "string") delete part.title;
  if (part?.items?.type === "number" && part.maxItems) {
    const { minItems, maxItems, items, type, ...rest } = part;
    const tuple = `Readonly<[${Array(maxItems).fill("number").join(", ")}]>`;
    return { ...rest, tsType: type.includes("null") ? `${tuple} | null` : tuple };
  }
  // A struct with a flattened enum has its own fields and those of one variant.
  if (part?.properties && part.oneOf) {
    const { oneOf, description, ...fields } = part;
    return { description, allOf: [fields, { oneOf }] };
  }
  // A field that may be left out is never written as null.
  for (const [name, field] of Object.entries(part?.properties ?? {})) {
    if (part.required?.includes(name)) continue;
    if (Array.isArray(field.type)) field.type = field.type[0];
    field.anyOf &&= field.anyOf.filter((/** @type {{type?: string}} */ { type }) => type !== "null");
  }
  return part;
}

/** @param {string} name */
const camelCase = (name) => name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());
/** @param {string} name */
const pascalCase = (name) => camelCase(name).replace(/^(v[xy]$|.)/, (start) => start.toUpperCase());

/** The page reads a row into an object, and the package's users read it by index. */
const PAGE_STYLE = { key: camelCase, row: (/** @type {string[]} */ columns) => columns.map(camelCase) };
const PACKAGE_STYLE = {
  key: pascalCase,
  row: (/** @type {string[]} */ columns) =>
    Object.fromEntries([...columns, "length"].map((name, index) => [pascalCase(name), index])),
};

/**
 * @param {Constant} constant
 * @param {typeof PAGE_STYLE | typeof PACKAGE_STYLE} style
 */
function constant({ name, description, columns, bits, items }, { key, row }) {
  const flags = bits && Object.fromEntries(bits.map(([flag, bit]) => [key(flag), bit]));
  const value = JSON.stringify(columns ? row(columns) : (flags ?? items));
  return `${description ? `/** ${description} */\n` : ""}export const ${name} = ${value} as const;\n`;
}
