// Every test: the core and the command natively, the docs' examples, and the built site in browsers.
import { run } from "./toolchain.mjs";

run("node", ["scripts/build.mjs"]);
run("cargo", ["test", "--locked"]);
run("node", ["--test", "tests/docs.test.mjs"]);
run("npx", ["playwright", "test"]);
