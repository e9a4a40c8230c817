import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that dist/ works from any sub-path.
  base: "./",
  appType: "mpa",
  build: { target: "es2023", modulePreload: { polyfill: false } },
  worker: { format: "es" },
  server: { watch: { ignored: ["**/target/**"] } },
});
