// One visit to the import dialog: the files, the user's choices, and what the worker makes of them.

import { batch, signal } from "@preact/signals";
import { about, level, tuning } from "../state/design";
import { openScene } from "../state/workspace";
import { Art } from "./art";
import { fileName } from "./dropped";
import { Reader } from "./reader";
import { filesOfOpenLevel, show } from "./shown";
import type { Choices, Converted, Dropped, Opened, Role } from "./types";

export class Session {
  readonly reader = new Reader();
  /** The choices of the open scene, if it was imported. */
  readonly earlier: Choices | undefined = about.peek().source;

  /** The paths of the maps among the files, and of the one that is shown. */
  readonly maps = signal<string[]>([]);
  readonly path = signal<string | undefined>(undefined);
  /** The names of that map's levels. They outlast a level that cannot be read, so that another can be picked. */
  readonly levels = signal<string[]>([]);
  readonly opened = signal<Opened | undefined>(undefined);
  readonly choices = signal<Choices>({ file: "" });
  readonly scales = signal(true);
  readonly converted = signal<Converted | undefined>(undefined);
  readonly busy = signal(false);

  #files: Dropped[] = [];
  #work: Promise<void> = Promise.resolve();
  #isArtInUse = false;

  /** Takes more files. Each replaces any earlier one of its name, which may have been edited since. */
  add(added: Dropped[]): Promise<void> {
    return this.#inTurn(async () => {
      if (added.length === 0) return;
      const addedMaps = (await this.reader.call("take", added)).sort();
      const earlierMap = addedMaps.find((path) => fileName(path) === this.earlier?.file);
      // The edited map alone, or its images alone, are enough to import the open level again.
      const isAgain = !this.path.peek() && (earlierMap !== undefined || addedMaps.length === 0);
      const names = new Set(added.map(({ file }) => file.name));
      const older = [...(isAgain ? filesOfOpenLevel() : []), ...this.#files];
      this.#files = [...older.filter(({ file }) => !names.has(file.name)), ...added];
      const maps =
        this.#files.length > added.length ? await this.reader.call("take", this.#files) : addedMaps;
      this.maps.value = maps.sort();

      const path = this.#mapToShow(addedMaps, addedMaps.length === added.length);
      if (path) return this.#open(path);
      // A lone file is refused for what it is.
      const lone = added.length === 1 ? await this.reader.call("open", added[0]?.path ?? "") : undefined;
      this.opened.value = lone ?? {
        refusal: "None of these files is a Tiled map or an LDtk project.",
        missing: [],
      };
      if (lone && "levels" in lone) await this.#open(added[0]?.path ?? "");
    });
  }

  pickMap(path: string): Promise<void> {
    return this.#inTurn(() => this.#open(path));
  }

  pickLevel(name: string): Promise<void> {
    this.choices.value = { ...this.choices.peek(), level: name, spawn: undefined, goal: undefined };
    return this.pickMap(this.path.peek() ?? "");
  }

  choose(change: Partial<Choices>): Promise<void> {
    this.choices.value = { ...this.choices.peek(), ...change };
    return this.#inTurn(() => this.#convert());
  }

  setRole(name: string, role: Role): Promise<void> {
    const { roles = [], spawn, goal } = this.choices.peek();
    const isReplaced = (old: string) =>
      old.slice(0, old.lastIndexOf("=")) === name || (role === "spawn" && old.endsWith("=spawn"));
    return this.choose({
      roles: [...roles.filter((old) => !isReplaced(old)), `${name}=${role}`],
      spawn: role === "spawn" ? undefined : spawn,
      goal: role === "goal" ? undefined : goal,
    });
  }

  setScales(scales: boolean): Promise<void> {
    this.scales.value = scales;
    return this.choose({});
  }

  /** Opens the level in the playground. Throws, and changes nothing, if it is refused. */
  async play(): Promise<void> {
    await this.#work;
    const [scene, opened] = [await this.reader.call("scene"), this.opened.peek()];
    if (!scene || !opened || !("levels" in opened)) throw new Error("there is no level to play");
    openScene(scene);
    this.#isArtInUse = opened.hasImages;
    show(this.#files, opened.hasImages ? new Art(this.reader) : undefined);
  }

  end(): void {
    if (!this.#isArtInUse) this.reader.close();
  }

  /** One of the maps just added, unless they only came along with files that the shown map lacks. */
  #mapToShow(added: string[], cameAlone: boolean): string | undefined {
    const opened = this.opened.peek();
    const lacksFiles = opened !== undefined && "missing" in opened && opened.missing.length > 0;
    const maps = added.length > 0 && (cameAlone || !lacksFiles) ? added : this.maps.peek();
    const file = this.choices.peek().file || this.earlier?.file;
    return (
      maps.find((path) => path === this.path.peek()) ??
      maps.find((path) => fileName(path) === file) ??
      maps[0]
    );
  }

  async #open(path: string): Promise<void> {
    const file = fileName(path);
    const isNew = file !== this.choices.peek().file;
    if (isNew) {
      this.choices.value = file === this.earlier?.file ? this.earlier : { file };
      this.levels.value = [];
    }
    [this.path.value, this.opened.value, this.converted.value] = [path, undefined, undefined];
    let opened = await this.reader.call("open", path, this.choices.peek().level);
    if ("refusal" in opened && opened.missing.length === 0 && isNew && this.choices.peek().level) {
      // The level may have been renamed.
      this.choices.value = { file, roles: this.choices.peek().roles };
      opened = await this.reader.call("open", path);
    }
    batch(() => {
      this.opened.value = opened;
      if (!("levels" in opened)) return;
      this.levels.value = opened.levels;
      // The tuning of a level that is imported again already suits it.
      if (this.choices.peek().tile_height === opened.tileHeight) this.scales.value = false;
      else if (isNew) this.scales.value = true;
    });
    await this.#convert();
  }

  async #convert(): Promise<void> {
    const opened = this.opened.peek();
    if (!opened || !("levels" in opened)) return;
    const { preset, tick_rate } = about.peek();
    const scale_to = this.scales.peek() ? opened.tileHeight : null;
    const choices = this.choices.peek();
    const isAgain = choices.file === this.earlier?.file && opened.tileHeight === this.earlier.tile_height;
    const springs = isAgain ? level.peek().blocks.filter(({ kind }) => kind === "spring") : [];
    const request = { choices, preset, tick_rate, tuning: tuning.peek(), scale_to, springs };
    this.converted.value = await this.reader.call("convert", request);
  }

  /** Runs `step` after those before it. If it fails, the dialog says why. */
  #inTurn(step: () => Promise<void>): Promise<void> {
    this.busy.value = true;
    const work = this.#work.then(step).catch((error: Error) => {
      [this.opened.value, this.converted.value] = [{ refusal: error.message, missing: [] }, undefined];
    });
    this.#work = work;
    return work.then(() => {
      if (this.#work === work) this.busy.value = false;
    });
  }
}
