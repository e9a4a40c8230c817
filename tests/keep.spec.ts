// Nothing is lost: autosave, files, links, and what happens when they fail.

import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import {
  button,
  downloaded,
  dropFile,
  expect,
  field,
  hold,
  plainScene,
  reload,
  savedScene,
  slider,
  start,
  tab,
  test,
  visit,
} from "./page";

test.use({ stepped: true });

const gravity = (page) => field(page, "Gravity value");
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

async function share(page) {
  await button(page, "Share").click();
  return page.getByLabel("Link").inputValue();
}

/** Calls `change` with the store of autosaves and each key in it. */
function eachStored(page, change) {
  return page.evaluate(`new Promise((done) => {
    indexedDB.open("hangtime-library").onsuccess = ({ target }) => {
      const store = target.result.transaction("works", "readwrite").objectStore("works");
      store.getAllKeys().onsuccess = ({ target }) => target.result.forEach((key) => (${change})(store, key));
      store.transaction.oncomplete = () => done();
    };
  })`);
}

test("a change survives an immediate reload", async ({ page }) => {
  await visit(page);
  await slider(page, "Gravity").fill("1230");
  await reload(page);
  await expect(gravity(page)).toHaveValue("1230");
  await button(page, "Reset Gravity").click();
  await expect(gravity(page)).toHaveValue("1700");
});

test("opening a preset, a gallery scene, a file or a link can be undone after a reload", async ({ page }) => {
  await start(page, plainScene({ tuning: { gravity: 111 } }));
  const link = await share(page);
  await slider(page, "Gravity").fill("1230");
  await page.getByLabel("Preset").selectOption("heavy");
  await tab(page, "Scenes").click();
  await page.getByRole("button", { name: "Slopes" }).click();
  await expect(page.getByLabel("Name")).toHaveValue("Slopes");
  await dropFile(page, "other.json", JSON.stringify(plainScene()));
  await expect(page.getByLabel("Name")).toHaveValue("");
  await page.goto(link);
  await expect(page).not.toHaveURL(/#/);
  await reload(page);
  for (const value of ["111", "1800", "1700", "3000"]) {
    await expect(gravity(page)).toHaveValue(value);
    await button(page, "Undo").click();
  }
  await expect(gravity(page)).toHaveValue("1230");
  await button(page, "Redo").click();
  await expect(gravity(page)).toHaveValue("3000");
});

test("after a reload, a game key plays on from the end of the run", async ({ page }) => {
  await visit(page);
  await hold(page, "a", 12);
  await page.keyboard.press("p");
  const { inputs } = await savedScene(page);
  await reload(page);
  await expect(button(page, "Play")).toBeVisible();
  await hold(page, "Space", 5);
  expect((await savedScene(page)).inputs.slice(0, inputs.length)).toEqual(inputs);
});

test("watching a route loses neither the run nor, after a reload, the launchers", async ({ page }) => {
  await visit(page);
  await hold(page, "a", 12);
  await page.keyboard.press("p");
  const played = await savedScene(page);
  await tab(page, "Reach").click();
  await button(page, "Watch the route").click();
  await button(page, "Undo").click();
  expect(await savedScene(page)).toEqual(played);
  await button(page, "Redo").click();
  await reload(page);
  await expect(gravity(page)).toBeVisible();
  const reloaded = await savedScene(page);
  expect(reloaded.level).toEqual(played.level);
  expect(reloaded.inputs).not.toEqual(played.inputs);
});

test("undo comes to an end after earlier work is reopened", async ({ page }) => {
  await visit(page);
  await slider(page, "Gravity").fill("1230");
  await tab(page, "Scenes").click();
  await page.getByRole("button", { name: "Slopes" }).click();
  await page.locator(".saves button").first().click();
  for (const name of ["Playground", "Slopes", "Playground"]) {
    await expect(page.getByLabel("Name")).toHaveValue(name);
    await button(page, "Undo").click();
  }
  await expect(button(page, "Undo")).toBeDisabled();
});

test("two tabs keep their own work", async ({ page, context }) => {
  await visit(page);
  await slider(page, "Gravity").fill("1000");
  await reload(page);
  const other = await context.newPage();
  await visit(other);
  await expect(gravity(other)).toHaveValue("1000");
  await slider(other, "Gravity").fill("2000");
  await other.reload();
  await reload(page);
  await expect(gravity(page)).toHaveValue("1000");
  await expect(gravity(other)).toHaveValue("2000");
});

test("a link holds the level, the tuning and the run", async ({ page, browser }) => {
  await visit(page);
  await slider(page, "Gravity").fill("1230");
  const [scene, link] = [await savedScene(page), await share(page)];
  const friend = await browser.newPage();
  await visit(friend, link);
  expect(await savedScene(friend)).toEqual(scene);
  await friend.close();
});

test("the version 1 scene and link open whole", async ({ page }) => {
  const scene = JSON.parse(fixture("version-1.json"));
  await visit(page, `./${fixture("version-1-link.txt").trim()}`);
  const upgraded = { ...scene, version: 2, tuning: { ...scene.tuning, landing_wait: 0, crouch_height: 0 } };
  expect(await savedScene(page)).toMatchObject(upgraded);
  await start(page, scene);
  expect(await savedScene(page)).toMatchObject(upgraded);
});

test("a cut-off link says so, stays in the address and harms nothing", async ({ page }) => {
  await start(page, plainScene({ tuning: { gravity: 111 } }));
  const cut = (await share(page)).slice(0, -30);
  await page.goto(cut);
  await expect(page.getByRole("alert")).toContainText("cut off or damaged");
  await expect(gravity(page)).toHaveValue("111");
  expect(page.url()).toBe(cut);
});

test("a scene too large for a link says so, and offers a file", async ({ page }) => {
  await start(page, plainScene({ name: randomBytes(60_000).toString("hex") }));
  await button(page, "Share").click();
  await expect(page.getByRole("alert")).toContainText("too large for a link");
  expect(JSON.parse(await downloaded(page, () => button(page, "Save file").click())).name).toHaveLength(
    120_000,
  );
});

test("a file reads the same with a byte-order mark, as UTF-16 or with CRLF", async ({ page }) => {
  await visit(page);
  const text = (gravity) =>
    `\ufeff${JSON.stringify(plainScene({ name: "점프", tuning: { gravity } }), null, 1).replaceAll("\n", "\r\n")}`;
  for (const [value, bytes] of [
    [1, Buffer.from(text(1))],
    [2, Buffer.from(text(2), "utf16le")],
    [3, Buffer.from(text(3), "utf16le").swap16()],
  ]) {
    await dropFile(page, "scene.json", bytes);
    await expect(gravity(page)).toHaveValue(String(value));
    expect((await savedScene(page)).name).toBe("점프");
  }
});

test("a bad file names its field, as text, and the open scene stays", async ({ page }) => {
  await start(page);
  await dropFile(page, "<img src=x>.json", JSON.stringify(plainScene({ tuning: { gravty: 1 } })));
  await expect(page.getByRole("alert")).toContainText(
    '<img src=x>.json could not be opened: tuning: unknown key "gravty"; did you mean "gravity"?',
  );
  await expect(gravity(page)).toHaveValue("1800");
});

test("a tuning file goes into the open level, and can be undone", async ({ page }) => {
  await start(page);
  await dropFile(page, "feel.json", JSON.stringify({ gravity: 900 }));
  await expect(gravity(page)).toHaveValue("900");
  const { tuning, level } = await savedScene(page);
  expect([tuning.jump_power, level]).toEqual([600, plainScene().level]);
  await page.keyboard.press("Control+z");
  await expect(gravity(page)).toHaveValue("1800");
});

test("a damaged autosave says so, and is kept", async ({ page }) => {
  await start(page);

  await page.route("**/blank", (route) => route.fulfill({ body: "" }));
  await page.goto("./blank");
  await page.evaluate(() => localStorage.clear());
  await eachStored(page, (store, key) => store.put({ scene: '{"version":1,"lev' }, key));
  await visit(page);
  await expect(page.getByRole("alert")).toContainText("autosave is damaged");
  expect(await downloaded(page, () => button(page, "Download it").click())).toBe('{"version":1,"lev');
  await slider(page, "Gravity").fill("1230");
  await tab(page, "Scenes").click();
  await page.getByRole("button", { name: /^Untitled/ }).click();
  await expect(page.getByRole("alert")).toContainText("autosave is damaged");
});

for (const [state, name] of [
  ["full", "QuotaExceededError"],
  ["blocked", "SecurityError"],
]) {
  test(`${state} storage says so, and undo still works`, async ({ page }) => {
    await page.addInitScript((name) => {
      const refuse = () => {
        throw new DOMException("no", name);
      };
      Storage.prototype.setItem = IDBObjectStore.prototype.put = refuse;
      if (name === "SecurityError") Storage.prototype.getItem = IDBFactory.prototype.open = refuse;
    }, name);
    await visit(page);
    await slider(page, "Gravity").fill("1230");
    await expect(page.getByRole("alert")).toContainText(`storage is ${state}`);
    await page.getByLabel("Preset").selectOption("heavy");
    await expect(gravity(page)).toHaveValue("3000");
    await button(page, "Undo").click();
    await expect(gravity(page)).toHaveValue("1230");
  });
}

test("if the core cannot load, the page says so and offers the scene", async ({ page }) => {
  await start(page, plainScene({ name: "Mine" }));
  await page.route("**/*.wasm", (route) => route.abort());
  await page.reload();
  await expect(page.getByRole("dialog")).toContainText("Hangtime could not start");
  expect(JSON.parse(await downloaded(page, () => button(page, "Download my scene").click())).name).toBe(
    "Mine",
  );
});

test("if the core stops, the page says so and offers the scene", async ({ context }) => {
  const page = await context.newPage();
  await start(page, plainScene({ name: "Mine" }));
  // Every frame calls this, and a panic in wasm reaches JavaScript as this error.
  await page.evaluate(() => {
    navigator.getGamepads = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
    setTimeout(window.refresh, 0, 60, 1);
  });
  await expect(page.getByRole("dialog")).toContainText("core has stopped");
  expect(JSON.parse(await downloaded(page, () => button(page, "Download my scene").click())).name).toBe(
    "Mine",
  );
});
