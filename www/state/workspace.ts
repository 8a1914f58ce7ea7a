// The records in memory. The visitor's own workspace is also stored; one opened from a link is not.
import { computed, signal } from "@preact/signals";
import type { Measured } from "../engine/describe";
import { isOf, type Key, keys, record } from "./keys";
import type { Changes, Results, Settings } from "./records";

export class Workspace {
  readonly records = new Map<string, unknown>();
  /** Those in the records, and those that are kept only until the page closes. */
  readonly results = new Map<string, Measured>();
  /** Sources whose loading waits to be asked for. */
  readonly held = new Set<string>();
  /** Read it to follow every change. */
  readonly version = signal(0);
  onWrite?: (changes: Changes) => void;
  private shownAt = 0;
  private timer?: ReturnType<typeof setTimeout>;

  get<Value>(key: Key<Value>): Value | undefined {
    return this.records.get(key) as Value | undefined;
  }

  /** Changes the records and shows it at once. Returns the changes that undo it. */
  write(changes: Changes): Changes {
    const undo: Changes = new Map([...changes.keys()].map((key) => [key, this.records.get(key)]));
    this.writeQuietly(changes);
    this.show();
    return undo;
  }

  /** For results, which can come by the thousand: the page is told at a pace that it can draw. */
  writeQuietly(changes: Changes): void {
    this.receive(changes);
    this.onWrite?.(changes);
  }

  /** Takes in changes that are already stored. */
  receive(changes: Changes): void {
    for (const [key, value] of changes) {
      if (isOf("results", key)) {
        for (const [of] of this.get(key) ?? []) this.results.delete(of);
        for (const [of, measured] of (value ?? []) as Results) this.results.set(of, measured);
      }
      if (value === undefined) this.records.delete(key);
      else this.records.set(key, value);
    }
    this.showSoon();
  }

  showSoon(): void {
    if (this.timer !== undefined) return;
    const wait = this.shownAt + Math.min((this.records.size + this.results.size) / 10, 500) - performance.now();
    this.timer = setTimeout(() => this.show(), wait);
    if (wait <= 0) queueMicrotask(() => this.timer !== undefined && this.show());
  }

  private show(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.shownAt = performance.now();
    this.version.value = this.version.peek() + 1;
  }
}

export const own = new Workspace();
/** What a link holds, while the address has one. */
export const guest = signal<Workspace | undefined>(undefined);
export const active = computed(() => guest.value ?? own);

/** A component that reads a setting follows it. */
export function setting<Name extends keyof Settings>(
  name: Name,
  workspace: Workspace = active.value,
): Settings[Name] | undefined {
  void workspace.version.value;
  return workspace.get(keys.setting(name));
}

export function setSetting<Name extends keyof Settings>(
  name: Name,
  value: Settings[Name] | undefined,
  workspace: Workspace = active.peek(),
): void {
  workspace.write(new Map([record(keys.setting(name), value)]));
}
