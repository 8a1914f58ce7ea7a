// Starts the core at the first call, and frees what each call made in it.
import { fromBase64, gunzip } from "../www/bytes";
import init from "../www/wasm/netsimile";

let started: Promise<unknown> | undefined;

async function start(): Promise<unknown> {
  // As text in a module, it is found by Node and by every bundler with no set-up.
  const { default: packed } = await import("virtual:core-gzip");
  return init({ module_or_path: await gunzip(fromBase64(packed)).arrayBuffer() });
}

/** Hands back an object of the core, and frees it when the call ends. */
export type Own = <Held extends { free(): void }>(held: Held) => Held;

export async function inCore<Result>(call: (own: Own) => Result): Promise<Result> {
  started ??= start();
  await started;
  const owned: { free(): void }[] = [];
  try {
    return call((held) => {
      owned.push(held);
      return held;
    });
  } finally {
    for (const held of owned) held.free();
  }
}
