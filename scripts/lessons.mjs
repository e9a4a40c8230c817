// Fills in the lesson pages when they are built: what they all share, and code cut from the real source.

import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { root } from "./shell.mjs";

/** The folders of lessons/, in order, with their names in the navigation. */
const LESSONS = Object.entries({
  gravity: "Gravity",
  jumping: "Jumping",
  ground: "Ground",
  "one-way": "One-way",
  missiles: "Missiles",
});

const HEAD = `<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="/web/icon.svg">
<link rel="stylesheet" href="/web/lessons/lessons.css">
<script type="module" src="/web/lessons/main.ts"></script>`;

export const lessonPages = ["", ...LESSONS.map(([folder]) => folder)].map((folder) =>
  join(root, "lessons", folder, "index.html"),
);

/**
 * A Rust function with the comment above it. rustfmt puts its last brace under its first word.
 * @param {string} file From the root of the repository.
 * @param {string} name
 */
export function cutFunction(file, name) {
  const source = readFileSync(join(root, file), "utf8").replaceAll("\r\n", "\n");
  const whole = new RegExp(`^(?: *(?:///|#\\[).*\\n)*( *)(?:pub\\S* )?fn ${name}\\([^]*?^\\1}$`, "m");
  const [code, indent] = whole.exec(source) ?? [];
  if (code === undefined) throw new Error(`A lesson shows the function ${name}, which is not in ${file}.`);
  return code.replace(/^ *#\[.*\n/gm, "").replace(new RegExp(`^${indent}`, "gm"), "");
}

/** @param {string} code */
function highlight(code) {
  const text = code.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const tokens =
    /(\/\/.*)|\b(pub|fn|let|mut|if|else|for|in|match|return|continue)\b|\b(\d[\d.]*|true|false)\b/g;
  return text.replace(tokens, (token, comment, keyword) => {
    return `<span class="${comment ? "comment" : keyword ? "keyword" : "literal"}">${token}</span>`;
  });
}

/**
 * @param {string} file
 * @param {string} names Of functions, with spaces between.
 */
function snippet(file, names) {
  const code = names.split(" ").map((name) => highlight(cutFunction(file, name)));
  const whose = file.startsWith("crates/core/") ? "Hangtime" : "Usual";
  return `<figure class="code"><figcaption><b>${whose}</b> ${file}</figcaption>
<pre tabindex="0"><code>${code.join("\n\n")}</code></pre></figure>`;
}

/** @param {string} current The page's folder. */
function navigation(current) {
  const index = current === "lessons" ? "./" : "../";
  const link = (/** @type {string} */ href, /** @type {string} */ text, /** @type {string} */ folder) =>
    `<a href="${href}"${folder === current ? ' aria-current="page"' : ""}>${text}</a>`;
  const links = LESSONS.map(([folder, name]) => link(`${index}${folder}/`, name, folder));
  return `<header class="masthead"><a id="playground" href="${index}../" title="The playground">Hangtime</a>
<nav aria-label="Lessons">${link(index, "Lessons", "lessons")}${links.join("")}</nav></header>`;
}

/** @returns {import("vite").Plugin} */
export function lessons() {
  return {
    name: "lessons",
    transformIndexHtml: {
      order: "pre",
      handler: (html, { filename }) =>
        html
          .replace("<!-- head -->", HEAD)
          .replace("<!-- navigation -->", () => navigation(basename(dirname(filename))))
          .replace(/<!-- code: (\S+) (.*?) -->/g, (_, file, names) => snippet(file, names)),
    },
  };
}
