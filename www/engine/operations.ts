// Everything that the page can ask of a worker: the core's functions, and a few that combine them.
import * as core from "../wasm/netsimile";
import { describeAll } from "./describe";
import { pack } from "./pack";
import { fitsAsMetadata, fitsAsNodes, locate, read } from "./read";
import { warmUp } from "./warmUp";

export const operations = { ...core, read, locate, fitsAsNodes, fitsAsMetadata, describeAll, pack, warmUp };
export type Operations = typeof operations;
