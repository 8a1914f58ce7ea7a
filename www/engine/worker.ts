// A worker: one wasm instance that takes one job at a time.
import { initSync, listenToProgress } from "../wasm/netsimile";
import { forget, resolve, trim } from "./cache";
import { job, post, reportProgress } from "./context";
import { operations } from "./operations";
import { type Call, type ToWorker, transferables } from "./protocol";
import { isRef } from "./refs";

let memory: WebAssembly.Memory;

self.onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  if (data.type === "start") {
    memory = initSync({ module: data.module }).memory;
    listenToProgress(reportProgress);
    // For the benchmark and the browser's tools.
    Object.assign(self, { memory });
  } else if (data.type === "forget") forget(data.keyStart);
  else if (data.type === "helped") job.onHelp(data.results);
  else {
    Object.assign(job, { helpers: data.helpers, from: 0, to: 1, reportedAt: performance.now() });
    void perform(data);
  }
};

async function perform({ operation, args }: Call): Promise<void> {
  try {
    const call = Reflect.get(operations, operation) as (...args: unknown[]) => unknown;
    const value = await call(...args.map((arg) => (isRef(arg) ? resolve(arg) : arg)));
    const size = memory.buffer.byteLength;
    post({ type: "done", value, held: trim(size), memory: size }, Array.isArray(value) ? [] : transferables(value));
  } catch (error) {
    const trapped = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    post({ type: "failed", message: error instanceof Error ? error.message : String(error), trapped });
  }
}
