import { defineConfig } from "@playwright/test";
import { chromePath, QUIET } from "./scripts/browser.mjs";

const port = process.env.PORT ?? "4317";
// The built site is served from a sub-path, as many static hosts do.
const baseURL = `http://localhost:${port}/some/path/`;

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.ts",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  workers: 1,
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  use: {
    baseURL,
    actionTimeout: 30_000,
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: chromePath(), args: QUIET },
  },
  // Vite allows one preview for each project unless told otherwise, and `npm start` may be running.
  webServer: {
    command: `npx vite preview --base /some/path/ --port ${port} --strictPort --bypass-lock`,
    url: baseURL,
  },
});
