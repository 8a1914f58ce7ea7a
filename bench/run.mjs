// npm run bench -- [--real FOLDER] [--only PART,…] [--graph NAME,…]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { againstPeers, JOBS } from "./against-peers.mjs";
import { formats } from "./formats.mjs";
import { growth } from "./growth.mjs";
import { moments } from "./moments.mjs";
import { scale } from "./scale.mjs";
import { installPeers, withPage } from "./support.mjs";

const others = { moments, growth, formats, scale };
const known = [...Object.keys(JOBS), ...Object.keys(others)];
const options = {
  real: { type: "string" },
  only: { type: "string", default: [...Object.keys(JOBS), "moments", "growth"].join() },
  graph: { type: "string" },
};
const { values } = parseArgs({ options });
const parts = values.only.split(",");
const unknown = parts.find((part) => !known.includes(part));
if (unknown) throw new Error(`there is no benchmark called ${unknown}; the parts are ${known.join(", ")}`);

installPeers();
const browser = await withPage((page) => page.evaluate(() => /Chrome\/\d+/.exec(navigator.userAgent)[0]));
console.log(`${cpus().length} × ${cpus()[0].model}, ${browser}\n`);
await againstPeers(
  parts.filter((part) => part in JOBS),
  values,
);
for (const part of parts) await others[part]?.(values);
