// The npm library as its users meet it: unpacked from the tarball into an empty folder.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { build, createServer, preview } from "vite";
import { ROOT } from "../../scripts/toolchain.mjs";
import { correlations, hubs, listOf, naiveDistance, naiveSignature, PATH, range, ring, STAR, tar } from "./data.js";
import { watch } from "./support.js";

test.describe.configure({ mode: "default" });

const [path, star] = [PATH, STAR].map((text) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.split(" ")),
);
const CALL = `(await distance(${JSON.stringify(path)}, ${JSON.stringify(star)})).toFixed(4)`;

let folder;
let netsimile;

const sh = (command, args, cwd = folder) => String(execFileSync(command, args, { cwd, stdio: "pipe" })).trim();

function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "netsimile-library-"));
  // npm 10 runs `prepare`, the whole build, even with --ignore-scripts. So the files that it would pack are packed apart.
  const {
    scripts: _scripts,
    dependencies: _forTheApp,
    ...manifest
  } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  mkdirSync(join(folder, "source"));
  for (const file of manifest.files) cpSync(join(ROOT, file), join(folder, "source", file), { recursive: true });
  write("source/package.json", JSON.stringify(manifest));
  write("package.json", '{ "type": "module" }');
  sh("npm", ["install", "--offline", "--no-audit", sh("npm", ["pack", "--silent", "./source"])]);
  rmSync(join(folder, "source"), { recursive: true });
  netsimile = await import(pathToFileURL(write("all.js", 'export * from "netsimile";')));
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test("a Node script imports it, or requires it", () => {
  expect(sh("node", [write("a.js", `import { distance } from "netsimile"; console.log(${CALL});`)])).toBe("0.3855");
  const required = `const { distance } = require("netsimile"); (async () => console.log(${CALL}))();`;
  expect(sh("node", [write("a.cjs", required)])).toBe("0.3855");
});

test("a Vite app imports it, in development and built", async ({ page }) => {
  write("index.html", '<p></p><script type="module" src="/app.js"></script>');
  write(
    "app.js",
    `import { distance, read, summary } from "netsimile";
    const { edges } = await summary(await read(new File(["a b\\nb c"], "two.txt")));
    document.querySelector("p").textContent = ${CALL} + " " + edges;`,
  );
  const problems = watch(page);
  const config = { root: folder, configFile: false, logLevel: "error", server: { port: 0 }, preview: { port: 0 } };
  await build(config);
  for (const server of [await (await createServer(config)).listen(), await preview(config)]) {
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page.locator("p")).toHaveText("0.3855 2");
    await page.goto("about:blank");
    await server.close();
  }
  expect(problems).toEqual([]);
});

test("its types need no other package, and catch a wrong call", () => {
  const typed = `import { distance, type Graph, read, signature, similarNodes } from "netsimile";
    const pairs = [["a", "b"], ["b", "c"]];
    const graph: Graph = await read("a.txt", { header: true });
    export const found: [number, number[], string | undefined] =
      [await distance(pairs, graph, { method: "shape" }), await signature([[1, 2]]), (await similarNodes(graph, "a"))[0]?.name];
    // @ts-expect-error
    await distance(pairs, pairs, { metod: "shape" });`;
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  expect(sh(join(ROOT, "node_modules/.bin/tsc"), [...flags, write("typed.ts", typed)])).toBe("");
});

test("signatures and distances are the naive ones, from pairs and from files", async () => {
  const graphs = [hubs(80, 1), ring(60, 2), hubs(50, 3, 4)];
  const naive = graphs.map(naiveSignature);
  expect(await netsimile.signature(graphs[0])).toEqual(naive[0].map((value) => expect.closeTo(value, 9)));
  expect((await netsimile.signatureNames()).slice(0, 2)).toEqual(["degree_median", "degree_mean"]);

  const files = Object.fromEntries(graphs.map((edges, index) => [`kind${index >> 1}/g${index}.txt`, listOf(edges)]));
  const read = await netsimile.readAll(write("all.tar.gz", gzipSync(tar(files))));
  expect(read.map(({ name, group }) => `${group}/${name}.txt`)).toEqual(Object.keys(files));
  for (const method of ["canberra", "cosine"]) {
    const table = naive.map((p) => naive.map((q) => expect.closeTo(naiveDistance(p, q, method), 9)));
    expect(await netsimile.distances(read, { method })).toEqual(table);
  }
  // One of the path's three edges is in the star.
  expect(await netsimile.distance(path, star, { method: "edges" })).toBeCloseTo(1 - 1 / 5, 12);
});

test("a graph is prepared as in the page, and says so", async () => {
  const matrix = await netsimile.read({ name: "brain.csv", bytes: Buffer.from(correlations(1)) });
  expect(await netsimile.summary(matrix)).toMatchObject({ edges: 78, steps: [expect.stringMatching(/strongest 10%/)] });
  expect((await netsimile.summary(matrix, { density: 0.2, minWeight: undefined })).edges).toBe(156);
  expect(await netsimile.summary({ edges: path, nodes: ["alone"] })).toEqual({
    nodes: 5,
    edges: 3,
    triangles: 0,
    steps: [],
  });
});

test("node similarity is the hand calculation", async () => {
  expect(await netsimile.similarity(path, "a", "c")).toBeCloseTo(Math.SQRT1_2, 12);
  expect(await netsimile.similarity(path, "a", "c", { measure: "jaccard" })).toBe(0.5);
  expect(await netsimile.similarity({ edges: path, nodes: [7] }, "a", 7)).toBe(null);
  const weighted = [
    ["a", "x", 3],
    ["a", "y", 4],
    ["b", "x", 1],
    ["z", "w", 1],
  ];
  expect(await netsimile.similarity(weighted, "a", "b", { weighted: true })).toBeCloseTo(0.6, 12);
  expect(await netsimile.similarity({ edges: star, directed: true }, "b", "c", { direction: "out" })).toBe(null);
  expect(await netsimile.similarNodes(star, "b", { top: 1 })).toEqual([
    { name: "c", score: 1, shared: 1, linked: false },
  ]);
});

test("an error names its cause and its kind", async () => {
  const { distance, read, signature, similarity } = netsimile;
  for (const [call, kind, message] of [
    [() => distance(path, star, { method: "magic" }), "UnknownMethod", /magic/],
    [() => distance(path, star, { method: "fsm", parameters: { minSupport: 7 } }), "OutOfRange", /support/i],
    [() => distance(path, star, { metod: "shape" }), undefined, /no option "metod"/],
    [() => netsimile.distances([]), "NoGraphs", /no graph/],
    [() => similarity(path, "a", "nobody"), "UnknownNode", /nobody/],
    [
      () =>
        signature([
          ["a", "b", 1],
          ["b", "c"],
        ]),
      undefined,
      /only some of the edges have a weight/,
    ],
    [() => read(write("two.tar", tar({ "a.txt": PATH, "b.txt": STAR }))), "BadFile", /2 graphs/],
    [() => read({ name: "cut.graphml", bytes: Buffer.from("<graphml><graph><edge") }), "BadFile", /cut.graphml/],
  ]) {
    const error = await call().catch((error) => error);
    expect([error.kind, error.message]).toEqual([kind, expect.stringMatching(message)]);
  }
});

test("no argument makes the core trap", async () => {
  const junk = [
    undefined,
    null,
    true,
    -1,
    0.5,
    2 ** 53,
    Number.NaN,
    Number.POSITIVE_INFINITY,
    1n,
    "",
    "\ud800",
    Symbol(),
    () => {},
  ];
  junk.push(
    {},
    [],
    [[]],
    [path],
    new Uint8Array(9),
    new Blob([]),
    Object.create(null),
    { edges: 5 },
    { edges: [], nodes: "ab" },
  );
  const graphs = [
    ...junk,
    ...junk.flatMap((bad) => [[["a", bad]], [["a", "b", bad]], { edges: path, directed: bad }]),
    [["a", "a"]],
  ];
  const keys =
    "method parameters window negatives minWeight density noIsolated measure direction weighted top minScore minDegree format separator skipRows source encoding".split(
      " ",
    );
  const options = [
    ...junk,
    ...keys.flatMap((key) => [...junk, [2, 1], [0, Number.NaN], { minSupport: -1 }].map((bad) => ({ [key]: bad }))),
    ...(await netsimile.methods()).map(({ id }) => ({ method: id })),
  ];
  const weighted = range(4).map((node) => [node, (node + 1) % 4, node - 1]);
  const good = {
    read: [Buffer.from(PATH), {}],
    readAll: [Buffer.from(PATH), {}],
    summary: [weighted, {}],
    signature: [weighted, {}],
    distance: [weighted, [], {}],
    distances: [[weighted, path, []], {}],
    similarity: [weighted, 0, 2, {}],
    similarNodes: [weighted, 0, {}],
  };
  expect(Object.keys(netsimile).filter((name) => netsimile[name].length)).toEqual(Object.keys(good).sort());
  let refused = 0;
  for (const [name, args] of Object.entries(good)) {
    for (const place of args.keys()) {
      for (const bad of place === args.length - 1 ? options : graphs) {
        await netsimile[name](...args.with(place, bad)).catch((error) => {
          refused++;
          if (!(error instanceof TypeError || error.kind || error.code === "ENOENT"))
            throw new Error(`${name}: ${inspect(bad)}: ${error}`);
        });
      }
    }
  }
  expect(refused).toBeGreaterThan(3000);
  expect(await netsimile.distance(path, star)).toBeCloseTo(0.3855, 4);
});
