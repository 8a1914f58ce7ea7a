// Everything that the page can ask of a worker: the core's functions, and a few that combine them.
import * as core from "../wasm/netsimile";
import { pack, snapshots, vectors } from "./measure";
import { read } from "./read";

export const operations = { ...core, read, vectors, snapshots, pack };
export type Operations = typeof operations;
