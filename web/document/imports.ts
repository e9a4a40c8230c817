// What importing a level does to the document that it joins.

import type { Scene } from "../core/scene";
import { type Change, type Doc, type KeptFile, NO_RUN, type Sheet, same, sheetOf } from "./doc";

/** Whether two paths may be of one file. A browser tells only the part from the folder that was dropped. */
export function isSamePath(a: string, b: string): boolean {
  return `/${a}`.endsWith(`/${b}`) || `/${b}`.endsWith(`/${a}`);
}

/** The sheet that was imported from this level of the map at `path`. */
export function sheetFrom(doc: Doc, path: string | undefined, level: string | undefined): Sheet | undefined {
  const fromLevel = [doc, ...doc.otherSheets].filter(({ source }) => source && source.level === level);
  return (
    fromLevel.find((sheet) => sheet.path === path) ??
    fromLevel.find((sheet) => path !== undefined && isSamePath(path, sheet.path ?? sheet.source?.file ?? ""))
  );
}

/**
 * A level that the document already has keeps its name and its run, and any other becomes a new sheet. Edits that
 * were made to the old one stay in a sheet of their own.
 */
export function importInto(doc: Doc, scene: Scene, path: string, files: readonly KeptFile[]): Change {
  const { name = "", level, tuning, source = null } = scene;
  const earlier = sheetFrom(doc, path, source?.level);
  const others = [...doc.otherSheets, doc].filter((sheet) => sheet !== earlier).map(sheetOf);
  if (earlier?.provenance === "edited") {
    const edited = `${earlier.name} (as edited)`;
    others.push({ ...sheetOf(earlier), name: edited, source: null, path: null, run: NO_RUN });
  }
  return {
    name: earlier?.name ?? name,
    level,
    provenance: "file",
    source,
    path,
    files: [...doc.files.filter((old) => !files.some((file) => isSamePath(file.path, old.path))), ...files],
    otherSheets: others,
    ...(earlier !== doc && { run: earlier?.run ?? NO_RUN }),
    ...(!same(tuning, doc.tuning) && { tuning, baseline: tuning }),
  };
}
