// npm run bench -- [--real FOLDER] [--only signature,top-k,eig,cluster,attributes,given,netrd,formats,arrays,views,moments,scale] [--graph NAME]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { againstPeers, JOBS } from "./against-peers.mjs";
import { moments } from "./features.mjs";
import { formats } from "./formats.mjs";
import { scale } from "./scale.mjs";
import { installPeers, withPage } from "./support.mjs";

const options = {
  real: { type: "string" },
  only: { type: "string", default: Object.keys(JOBS).join() },
  graph: { type: "string" },
};
const { values } = parseArgs({ options });
const parts = values.only.split(",");
const others = { formats, moments, scale };
const unknown = parts.find((part) => !(part in JOBS || part in others));
if (unknown) throw new Error(`there is no benchmark called ${unknown}`);

installPeers();
const browser = await withPage((page) => page.evaluate(() => /Chrome\/\d+/.exec(navigator.userAgent)[0]));
console.log(`${cpus().length} × ${cpus()[0].model}, ${browser}\n`);
await againstPeers(
  parts.filter((part) => part in JOBS),
  values,
);
for (const part of parts) await others[part]?.(values);
