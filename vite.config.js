// Three builds: the site in dist/, the same app as dist/netsimile.html (`--mode single`), and the npm library in
// library/dist/ (`--mode library`).
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { viteSingleFile } from "vite-plugin-singlefile";

const here = (path) => join(import.meta.dirname, path);

function policy({ scripts = "'self'", styles = "'self'", workers = "'self'" }) {
  const rules = [
    "default-src 'none'",
    `script-src ${scripts} 'wasm-unsafe-eval'`,
    `style-src ${styles}`,
    "style-src-attr 'unsafe-inline'",
    `worker-src ${workers}`,
    "img-src 'self' data: blob:",
    "manifest-src 'self'",
    // A link may name files elsewhere. They are fetched only once the visitor agrees.
    "connect-src 'self' https: http:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${rules.join("; ")}">`;
}

const withPolicy = (html, sources) => html.replace("<!-- policy -->", () => policy(sources));

const site = () => [
  { name: "policy", apply: "build", transformIndexHtml: (html) => withPolicy(html, {}) },
  VitePWA({
    registerType: "prompt",
    injectRegister: false,
    manifest: {
      name: "NetSimile",
      short_name: "NetSimile",
      description: "See which networks are alike, and why.",
      theme_color: "#0b6e75",
      background_color: "#fbfaf7",
      icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
    },
    workbox: {
      globPatterns: ["index.html", "assets/*"],
      maximumFileSizeToCacheInBytes: 8e6,
      // Only the page itself comes from the cache: data may be hosted beside it.
      navigateFallback: null,
      ignoreURLParametersMatching: [/.*/],
      clientsClaim: true,
      inlineWorkboxRuntime: true,
    },
  }),
];

const coreAsText = {
  name: "core-gzip",
  resolveId: (id) => (id === "virtual:core-gzip" ? `\0${id}` : undefined),
  load(id) {
    if (id !== "\0virtual:core-gzip") return undefined;
    return `export default "${gzipSync(readFileSync(here("www/wasm/netsimile_bg.wasm"))).toString("base64")}"`;
  },
};

const library = {
  publicDir: false,
  logLevel: "warn",
  build: {
    target: "es2023",
    outDir: "library/dist",
    minify: false,
    lib: { entry: here("library/index.ts"), formats: ["es"], fileName: "index" },
    rolldownOptions: { output: { chunkFileNames: "core.js" } },
  },
  plugins: [coreAsText],
};

const singleFile = () => [
  coreAsText,
  viteSingleFile(),
  {
    name: "single-page",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const icon = `data:image/svg+xml;base64,${readFileSync(here("www/public/icon.svg"), "base64")}`;
        const html = String(bundle["index.html"].source).replace(/href="[./]*icon\.svg"/, `href="${icon}"`);
        const hashes = (tag) =>
          [...html.matchAll(new RegExp(`<${tag}[^>]*>([^]*?)</${tag}>`, "g"))]
            .map(([, text]) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`)
            .join(" ");
        const source = withPolicy(html, { scripts: hashes("script"), styles: hashes("style"), workers: "blob:" });
        for (const name of Object.keys(bundle)) delete bundle[name];
        this.emitFile({ type: "asset", fileName: "netsimile.html", source });
      },
    },
  },
];

export default defineConfig(({ mode }) => {
  if (mode === "library") return library;
  const single = mode === "single";
  return {
    base: "./",
    publicDir: "www/public",
    logLevel: "warn",
    resolve: { alias: { "#platform": here(`www/platform/${single ? "single" : "hosted"}.ts`) } },
    // A module worker made from a blob fails on file://.
    worker: { format: "iife" },
    build: { target: "es2023", emptyOutDir: !single, copyPublicDir: !single, modulePreload: { polyfill: false } },
    plugins: single ? singleFile() : site(),
  };
});
