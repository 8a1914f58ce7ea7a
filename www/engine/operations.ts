// Everything that the page can ask of a worker: the core's functions, and a few that combine them.
import * as core from "../wasm/netsimile";
import { pack, snapshots, vectors } from "./measure";
import { locate, read } from "./read";
import { warmUp } from "./warmUp";

export const operations = { ...core, read, locate, vectors, snapshots, pack, warmUp };
export type Operations = typeof operations;
