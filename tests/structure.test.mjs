// What docs/architecture.md promises of the code's shape.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { methods } from "../library/dist/index.js";
import { ROOT } from "../scripts/toolchain.mjs";

function dependencies(...features) {
  const args = ["tree", "--locked", "--no-default-features", ...features, "--edges", "normal", "--prefix", "none"];
  return String(execFileSync("cargo", args, { cwd: ROOT })).match(/^\S+/gm);
}

test("each feature brings its own dependencies, and the bare crate none of them", () => {
  const brought = {
    read: ["zip", "csv", "calamine", "quick-xml", "serde_json"],
    threads: ["rayon"],
    charts: ["plotters"],
    cli: ["clap", "indicatif"],
    web: ["wasm-bindgen", "tsify", "web-sys"],
  };
  const bare = dependencies();
  for (const [feature, names] of Object.entries(brought)) {
    const found = dependencies("--features", feature);
    for (const name of names) assert.deepEqual([found.includes(name), bare.includes(name)], [true, false], name);
  }
  assert.ok(!dependencies("--features", "threads,read").includes("clap"));
});

test("no code tests for the name of a method", async () => {
  const ids = (await methods()).map(({ id }) => id).join("|");
  const quoted = `"(${ids})"`;
  const compares = new RegExp(
    `(method|choice|chosen|\\bid\\b).*([=!]==? *|includes\\(|starts_?[wW]ith\\()${quoted}|case ${quoted}`,
  );
  assert.match('if method.id() == "weights" {', compares);
  const found = ["src", "www", "library"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path)))
    .filter((path) => /\.(rs|tsx?)$/.test(path))
    .flatMap((path) =>
      readFileSync(join(ROOT, path), "utf8")
        .split("\n")
        .filter((line) => compares.test(line))
        .map((line) => `${path}: ${line}`),
    );
  assert.deepEqual(found, []);
});

test("the page's own thread calls nothing that the starter core lacks", () => {
  const later = JSON.parse(readFileSync(join(ROOT, "www/engine/later.json")));
  const exportsOf = (name) =>
    WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(join(ROOT, "www/wasm", name)))).map(
      ({ name }) => name,
    );
  const starter = exportsOf("starter.wasm");
  assert.deepEqual(
    exportsOf("netsimile_bg.wasm")
      .filter((name) => !starter.includes(name))
      .sort(),
    later.toSorted(),
  );
  const sources = readdirSync(join(ROOT, "www"), { recursive: true }).filter(
    (path) => /\.tsx?$/.test(path) && !path.startsWith("wasm"),
  );
  const direct = sources.flatMap((path) =>
    [
      ...readFileSync(join(ROOT, "www", path), "utf8").matchAll(
        /import \{([^}]*)\} from "[./]*wasm\/netsimile"|\bcore\.(\w+)\(/g,
      ),
    ].flatMap(([, names, one]) => (names ?? one).match(/\w+/g)),
  );
  assert.ok(direct.includes("drawChart"));
  assert.deepEqual(
    direct.filter((name) => later.includes(name)),
    [],
  );
});
