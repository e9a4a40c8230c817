import { deflateSync } from "node:zlib";
import { fail, output } from "../../scripts/shell.mjs";
import { open } from "../harness/browser.mjs";
import { figure, markdown } from "../harness/suite.mjs";

/** How long frames are timed for, in milliseconds. */
const WATCH = 2000;

/**
 * Reading TMX maps natively, beside the `tiled` crate (crates/formats/benches/import.rs), and then on the page.
 * @param {import("@playwright/test").Browser} browser
 */
export async function report(browser) {
  const native = output("cargo", ["bench", "-q", "-p", "hangtime-formats", "--bench", "import"]);
  const rows = [
    ["Tiles", "To the preview", "Longest pause until then", "To play", "A frame", "A frame, all in view"],
  ];
  for (const side of [100, 500, 2000])
    rows.push([`${side} × ${side}`, ...(await onPage(browser, side)).map(figure)]);
  const title = "\n### Reading a TMX map, natively\n\n";
  return `${title}${native ?? fail("cargo bench failed")}\n${markdown("Importing a map with images on the page, ms", rows)}`;
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {number} side
 */
export async function onPage(browser, side) {
  const { page } = await open(browser, "dist/index.html");
  await page.getByRole("tab", { name: "Scenes" }).click();
  const png = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 16 });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    for (let tile = 0; tile < 8; tile++) {
      context.fillStyle = `hsl(${tile * 12} 50% 50%)`;
      context.fillRect(tile * 16, 1, 15, 15);
    }
    return canvas.toDataURL().split(",")[1] ?? "";
  });
  const files = [
    { name: "caves.tmx", mimeType: "text/xml", buffer: Buffer.from(caves(side)) },
    { name: "rock.png", mimeType: "image/png", buffer: Buffer.from(png, "base64") },
  ];
  await page.getByRole("button", { name: "Import from" }).click();
  const dialog = page.getByRole("dialog", { name: /^Import/ });
  const picker = dialog.getByLabel("Level files");
  const reading = await picker.evaluateHandle((input) => ({
    /** @type {Promise<number[]>} The time to the preview, and the longest between two frames. */
    times: new Promise((resolve) =>
      input.addEventListener("change", async () => {
        const began = performance.now();
        let [last, longest] = [began, 0];
        while (!document.querySelector(".import-body")) {
          await new Promise(requestAnimationFrame);
          [last, longest] = [performance.now(), Math.max(longest, performance.now() - last)];
        }
        resolve([last - began, longest]);
      }),
    ),
  }));
  await picker.setInputFiles(files);
  const times = await reading.evaluate(({ times }) => times);
  await page.waitForTimeout(WATCH);
  const toPlay = await dialog.getByRole("button", { name: "Play" }).evaluate(async (button) => {
    const began = performance.now();
    /** @type {HTMLElement} */ (button).click();
    while (button.isConnected) await new Promise(requestAnimationFrame);
    return performance.now() - began;
  });
  const near = await frameCost(page);
  await page.getByRole("tab", { name: "Level" }).click();
  await page.getByRole("button", { name: "Fit the level in view" }).click();
  await page.getByRole("tab", { name: "Scenes" }).click();
  const far = await frameCost(page);
  await page.close();
  return [...times, toPlay, near, far];
}

/**
 * The processor time of the page's own thread in each frame, once the images in view have been painted.
 * @param {import("@playwright/test").Page} page
 */
async function frameCost(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const seconds = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")
      ?.value ?? NaN;
  await page.waitForTimeout(WATCH);
  const before = await seconds();
  const frames = await page.evaluate(async (watch) => {
    let frames = 0;
    for (const end = performance.now() + watch; performance.now() < end; frames++)
      await new Promise(requestAnimationFrame);
    return frames;
  }, WATCH);
  return (((await seconds()) - before) * 1000) / frames;
}

/**
 * A map whose slabs of rock lie as densely at every size.
 * @param {number} side
 */
function caves(side) {
  const cells = new Uint32Array(side * side);
  let seed = 1;
  /** @param {number} limit */
  const random = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let slab = 0; slab < cells.length / 130; slab++) {
    const [start, width, height] = [random(cells.length), 3 + random(21), 1 + random(7)];
    for (let cell = 0; cell < width * height; cell++) {
      cells[start + Math.floor(cell / width) * side + (cell % width)] = 1 + random(8);
    }
  }
  const size = `width="${side}" height="${side}"`;
  return `<map orientation="orthogonal" ${size} tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="rock.png"/></tileset>
    <layer name="Ground" ${size}><data encoding="base64" compression="zlib">${deflateSync(cells).toString("base64")}</data></layer></map>`;
}
