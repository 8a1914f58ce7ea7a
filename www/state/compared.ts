// The graphs that Compare is about: those that are ready, and that the filter keeps.
import { computed, effect, signal, untracked } from "@preact/signals";
import { counted, figure } from "../format";
import { columns, type Entry, entries, isReady, type ReadyEntry, workingCount } from "./entries";
import { numberParam, param } from "./route";

/** The parameters that keep only some graphs in Compare: a column, and its groups on a line each or two bounds. */
export const FILTER = ["only", "is", "above", "below"];
const askedFilter = computed(() => JSON.stringify(FILTER.map(param)));

export const passesFilter = computed((): ((entry: Entry) => boolean) => {
  void askedFilter.value;
  const all = columns.value;
  const [name, kept, low, high] = untracked(
    () => [param("only"), param("is"), numberParam("above"), numberParam("below")] as const,
  );
  if (!all.has(name)) return () => true;
  if (!all.taken(name).isNumber) {
    const groups = new Set(kept?.split("\n"));
    return (entry) => kept === undefined || groups.has(all.groupOf(name, entry) ?? "\n");
  }
  return (entry) => {
    const number = all.numberOf(name, entry) ?? Number.NaN;
    return (low === undefined || number >= low) && (high === undefined || number <= high);
  };
});

/** While more are loading, it takes in the newcomers once a second. */
export const compared = signal<ReadyEntry[]>([]);

const NEWCOMERS_EVERY_MS = 1000;
let comparedAt = 0;
let catchUp: ReturnType<typeof setTimeout> | undefined;

effect(() => {
  const ready = entries.value.filter(isReady).filter(passesFilter.value);
  const same = (a: Entry, b?: Entry): boolean =>
    a.id === b?.id && a.key === b.key && a.name === b.name && a.group === b.group && !a.study === !b.study;
  const now = new Map(ready.map((entry) => [entry.id, entry]));
  const shown = compared.peek();
  const stillTrue = shown.every((entry) => same(entry, now.get(entry.id)));
  const show = (): void => {
    comparedAt = performance.now();
    compared.value = ready;
  };
  clearTimeout(catchUp);
  if (stillTrue && shown.length === ready.length) return;
  if (stillTrue && workingCount.value && shown.length > 1)
    catchUp = setTimeout(show, comparedAt + NEWCOMERS_EVERY_MS - performance.now());
  else show();
});

/** For a paper, if the filter leaves any graph out. */
export function filterSentence(): string | undefined {
  const [kept, all] = [compared.peek().length, entries.peek().filter(isReady).length];
  const [name, above, below] = [param("only"), param("above"), param("below")];
  if (kept === all || !columns.peek().has(name)) return undefined;
  const values = columns.peek().taken(name).isNumber
    ? [above && `at least ${above}`, below && `at most ${below}`].filter(Boolean).join(" and ")
    : param("is")?.split("\n").join(" or ");
  return `Of ${counted(all, "graph")}, we took the ${figure(kept)} whose “${name}” was ${values}.`;
}
