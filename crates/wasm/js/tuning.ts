// scripts/package.mjs replaces this with a type that has each key of the core's parameter table.

/** The parameters of a scene's `tuning`. */
export type Tuning = Record<string, number | string>;
