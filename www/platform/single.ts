// Where the core and the workers come from in the single file, which can fetch nothing beside it.
import coreBase64 from "virtual:core-gzip";
import { fromBase64, gunzip } from "../bytes";
import CoreWorker from "../engine/worker?worker&inline";

export async function fetchCore(_whole: boolean): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await gunzip(fromBase64(coreBase64)).arrayBuffer());
}

export function startWorker(): Worker {
  return new CoreWorker();
}

export async function workOffline(): Promise<void> {}
