// Every test: the core and the command natively, the docs' examples, the built site in browsers, and the library.
import { run } from "./toolchain.mjs";

run("node", ["scripts/build.mjs"]);
run("cargo", ["test", "--locked"]);
run("node", ["--test", "tests/docs.test.mjs", "tests/structure.test.mjs"]);
// Only now are its packages there. Installing a browser within a test would use up the test's time.
const { chromiumPath, firefoxPath, webkitDriverPath } = await import("./browser.mjs");
console.log(`Browsers: ${chromiumPath()}, ${firefoxPath() ?? "no Firefox"}, ${webkitDriverPath() ?? "no WebKit"}`);
run("npx", ["playwright", "test"]);
