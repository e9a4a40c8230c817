import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";

const preview = (page) => page.getByRole("textbox", { name: "Preview" });

async function choose(page, engine) {
  await page.getByRole("tab", { name: "Export" }).click();
  await page.getByRole("button", { name: engine, exact: true }).click();
}

test.beforeEach(({ page }) => page.goto("./"));

test("the export module is fetched only when its tab is opened", async ({ page }) => {
  const fetched = () =>
    page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => /export/i.test(name)));
  await page.getByRole("tab", { name: "Tune" }).waitFor();
  expect(await fetched()).toBe(false);
  await choose(page, "Godot 4");
  expect(await fetched()).toBe(true);
});

test("each engine gets the tuning as it is now, with what it leaves out", async ({ page }) => {
  await page.getByRole("spinbutton", { name: "Gravity value", exact: true }).fill("1234");
  for (const [engine, line] of [
    ["Godot 4", /\n@export var gravity := 1234\.0\n/],
    ["Godot 3", /\nexport var gravity := 1234\.0\n/],
    ["Phaser", /\n {2}gravity: 1234, /],
  ]) {
    await choose(page, engine);
    await expect(preview(page)).toHaveValue(line);
    await expect(page.getByRole("paragraph").filter({ hasText: "Left out" })).toContainText(
      "corner correction",
    );
  }
  await choose(page, "JSON");
  await expect(preview(page)).toHaveValue(/"gravity": 1234,/);
});

test("copy and download give the whole text", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await choose(page, "Phaser");
  const text = await preview(page).inputValue();
  expect(text).toContain("export class Controller");

  await page.getByRole("button", { name: "Copy", exact: true }).click();
  await page.getByText("Copied controller.js").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(text);

  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);
  expect([file.suggestedFilename(), readFileSync(await file.path(), "utf8")]).toEqual([
    "controller.js",
    text,
  ]);
});

test("the preview can be enlarged and closed", async ({ page }) => {
  await choose(page, "Godot 3");
  await page.getByRole("button", { name: "Enlarge" }).click();
  const dialog = page.getByRole("dialog", { name: "player.gd" });
  await expect(dialog.getByRole("textbox")).toHaveValue(/extends KinematicBody2D/);
  await dialog.getByRole("button", { name: "Close" }).click();
  await expect(dialog).toBeHidden();
});

test("without a clipboard, the text is selected", async ({ page }) => {
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await choose(page, "JSON");
  await page.getByRole("button", { name: "Copy", exact: true }).click();
  await page.getByText("The browser refused to copy").waitFor();
  expect(await preview(page).evaluate((area) => area.selectionEnd - area.selectionStart)).toBeGreaterThan(
    1000,
  );
});

test("Box2D's settings are checked, used and remembered", async ({ page }) => {
  await choose(page, "Box2D");
  await page.getByLabel("Step (s)").fill("60");
  await expect(page.getByRole("tabpanel").getByRole("alert")).toContainText(
    "must be from 0.001 to 0.1 seconds",
  );
  await expect(preview(page)).toBeHidden();

  await page.getByLabel("Step (s)").fill("0.02");
  await page.getByLabel("Pixels per metre").fill("100");
  await page.keyboard.press("Enter");
  await page.reload();
  await page.getByRole("tab", { name: "Export" }).click();
  await expect(preview(page)).toHaveValue(/\nstep = 0\.02 .*\nrun_speed = 2\.4 /s);
  expect((await new AxeBuilder({ page }).include(".export").analyze()).violations).toEqual([]);
});
