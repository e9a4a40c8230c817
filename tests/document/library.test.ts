// Tabs that share one library, and what release 0.1.0 left in the browser.

import { readFileSync } from "node:fs";
import { openDB } from "idb";
import { describe, expect, test, vi } from "vitest";
import { Button } from "../../web/core/frame";
import { Profile, plainScene, storage } from "./tabs";

vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });

async function gravities(profile) {
  const tab = await profile.visit();
  const found = [];
  for (const { id } of await tab.works()) {
    await tab.open(id);
    found.push(tab.tuning.value.gravity);
  }
  return found.sort();
}

for (const hasLocks of [true, false]) {
  test(`two tabs never overwrite each other, ${hasLocks ? "with" : "without"} locks`, async () => {
    const profile = new Profile({ hasLocks });
    const first = await profile.visit();
    first.tune({ gravity: 1000 });
    await first.works();
    const second = await profile.visit();
    for (const [tab, gravity] of [
      [second, 2000],
      [first, 3000],
      [second, 4000],
      [first, 5000],
    ]) {
      tab.tune({ gravity });
      await tab.works();
    }
    expect((await first.reload()).tuning.value.gravity).toBe(5000);
    expect((await second.reload()).tuning.value.gravity).toBe(4000);
    expect(await gravities(profile)).toEqual([4000, 5000]);
  });
}

test("looking at a work or a built-in scene adds no row", async () => {
  const first = await new Profile().visit();
  await first.openBuiltIn("slopes");
  first.pass(100);
  expect(await first.works()).toEqual([]);
  first.play(Button.right, 100);
  await first.works();
  const second = await first.profile.visit();
  second.transport.seek(20);
  expect(await second.works()).toHaveLength(1);
});

test("a file that is opened again is kept once, until it is changed", async () => {
  const tab = await new Profile().visit();
  for (const scene of [plainScene(), plainScene({ tuning: { gravity: 5 } }), plainScene()]) {
    await tab.openScene(scene);
    tab.pass(10);
  }
  expect(await tab.works()).toHaveLength(2);
  tab.tune({ gravity: 7 });
  await tab.openScene(plainScene());
  expect(await tab.works()).toHaveLength(3);
});

test("a write that a closing page could not finish is made by the next", async () => {
  const profile = new Profile();
  const tab = await profile.visit();
  tab.tune({ gravity: 1000 });
  await tab.works();
  tab.tune({ gravity: 2000 });
  const refusal = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
    throw new DOMException("no", "AbortError");
  });
  await tab.close();
  refusal.mockRestore();
  expect(await gravities(profile)).toEqual([2000]);
});

test("emptying the bin removes the deleted works and their files, and no others", async () => {
  const tab = await new Profile().visit();
  const keys = ["kept", "binned"];
  for (const key of keys) {
    tab.library.keepFile(key, new ArrayBuffer(1));
    tab.create({ scene: plainScene({ name: key }), files: [{ path: "a.png", key }] });
  }
  await tab.setDeleted(tab.id.value, true);
  await tab.library.emptyBin();
  expect((await tab.library.list()).map(({ title }) => title)).toEqual(["kept"]);
  expect(await Promise.all(keys.map((key) => tab.library.readFile(key)))).toEqual([
    new ArrayBuffer(1),
    undefined,
  ]);
});

describe("the autosaves of 0.1.0", () => {
  const old = JSON.parse(
    readFileSync(new URL("../fixtures/version-1-autosaves.json", import.meta.url), "utf8"),
  );
  const saves = Object.values(old.indexedDB).filter(({ id }) => id);

  async function oldProfile() {
    const profile = new Profile();
    const database = await openDB("hangtime", 1, { upgrade: (made) => made.createObjectStore("saves") });
    for (const [key, value] of Object.entries(old.indexedDB)) await database.put("saves", value, key);
    return profile;
  }

  test("each opens whole, also those that held only a run, and is moved once", async () => {
    const tab = await (await (await oldProfile()).visit()).revisit();
    expect(await tab.works()).toHaveLength(saves.length);
    for (const { id, baseline, pinned } of saves) {
      await tab.open(id);
      const { version, ...scene } = JSON.parse(old.indexedDB[`scene/${id}`]);
      expect(JSON.parse(tab.sceneText())).toMatchObject(scene);
      expect(tab.doc.value).toMatchObject({ baseline, pinned: pinned ? { tuning: pinned } : null });
    }
  });

  test("undo goes back along their chain", async () => {
    const tab = await (await oldProfile()).visit(storage(old.sessionStorage));
    const names = [tab.doc.value.name];
    while (tab.history.steps.value.past.length > 0) {
      await tab.travel("past");
      names.push(tab.doc.value.name);
    }
    expect(names).toEqual(["cave", "Lifts", "Slopes", "Pinned and edited"]);
  });

  test("one that a closing page had stashed is newer than the database's", async () => {
    const profile = await oldProfile();
    const [save] = saves;
    const stash = [{ ...save, time: save.time + 1e6 }, plainScene({ name: "Stashed" })];
    profile.localStorage.setItem(`hangtime.unwritten.${save.id}`, JSON.stringify(stash));
    const tab = await profile.visit();
    expect([tab.doc.value.name, (await tab.works()).length]).toEqual(["Stashed", saves.length]);
  });
});
