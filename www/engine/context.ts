// Inside a worker: how the running job talks to the page.
import { type Call, type FromWorker, PROGRESS_EVERY_MS, transferables } from "./protocol";

export const job = { helpers: 0, from: 0, to: 1, reportedAt: 0, onHelp: (_results: unknown[]): void => {} };

export function post(message: FromWorker, transfer: ArrayBuffer[] = []): void {
  self.postMessage(message, { transfer });
}

/** The core reports 0 to 1 for each step; this places the next step within the whole job. */
export function stage(from: number, to: number): void {
  Object.assign(job, { from, to });
  reportProgress(0);
}

export function reportProgress(done: number): void {
  const now = performance.now();
  if (now - job.reportedAt < PROGRESS_EVERY_MS) return;
  job.reportedAt = now;
  post({ type: "progress", done: job.from + done * (job.to - job.from) });
}

/** Offers calls to idle workers. The answer comes once this worker next waits. */
export function askForHelp(calls: Call[]): Promise<unknown[]> {
  post(
    { type: "help", calls },
    calls.flatMap((call) => transferables(call.args)),
  );
  return new Promise((resolve) => {
    job.onHelp = resolve;
  });
}
