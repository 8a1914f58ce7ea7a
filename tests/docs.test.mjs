// Runs each block of the docs that is fenced as `sh test` or `js test`, and checks that their links lead somewhere.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { findOnPath, ROOT } from "../scripts/toolchain.mjs";

const env = { ...process.env, PATH: join(ROOT, "target", "debug") + delimiter + process.env.PATH };
const pages = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

for (const page of pages) {
  const text = readFileSync(join(ROOT, page), "utf8");
  // The blocks of a page share a folder, so that one can use the files of the one before.
  const script = [...text.matchAll(/^```sh test\n(.*?)^```/gms)].map(([, block]) => block).join("\n");
  const skip = /^parallel /m.test(script) && !findOnPath("parallel") && "GNU parallel is not installed";
  if (script) {
    test(`the commands of ${page} run`, { skip }, (context) => {
      const cwd = mkdtempSync(join(tmpdir(), "netsimile-docs-"));
      context.after(() => rmSync(cwd, { recursive: true }));
      execFileSync("bash", ["-euo", "pipefail", "-c", script], { cwd, env, stdio: "pipe", maxBuffer: 1e9 });
    });
  }
  for (const [, block] of text.matchAll(/^```js test\n(.*?)^```/gms)) {
    test(`the JavaScript of ${page} gives what its comments say`, () => {
      const checked = block.replace(/^(.+); \/\/ ([\d.]+)$/gm, "assert.equal(Number(($1).toFixed(4)), $2);");
      assert.notEqual(checked, block);
      const input = `import assert from "node:assert/strict";\n${checked}`;
      execFileSync("node", ["--input-type=module"], { cwd: ROOT, input, stdio: "pipe" });
    });
  }
  test(`the links of ${page} lead to files`, () => {
    const targets = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
      join(ROOT, dirname(page), target),
    );
    assert.deepEqual(
      targets.filter((target) => !existsSync(target)),
      [],
    );
  });
}
