import { signal } from "@preact/signals";

/** From 0 to 1, by source id while reading and by graph id afterwards. */
export const progress = signal<ReadonlyMap<string, number>>(new Map());

export function setProgress(id: string, done?: number): void {
  if (done === undefined && !progress.peek().has(id)) return;
  const next = new Map(progress.peek());
  if (done === undefined) next.delete(id);
  else next.set(id, done);
  progress.value = next;
}
