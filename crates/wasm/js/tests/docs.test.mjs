import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../../../", import.meta.url);

test("the guide's examples print what their comments say", () => {
  const blocks = readFileSync(new URL("docs/embedding.md", root), "utf8").matchAll(/```js\n(.*?)```/gs);
  const input = [...blocks].map(([, code]) => code).join("\n");
  const promised = [...input.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
  // Inside pkg/, "hangtime" is the package itself.
  const options = { input, cwd: new URL("pkg", root), encoding: "utf8", env: { NO_COLOR: "1" } };
  const printed = execFileSync(process.execPath, ["--input-type=module"], options);
  assert.deepEqual(printed.trimEnd().split("\n"), promised);
});
