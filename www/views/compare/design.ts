// What the tests of groups allow for, as the address has it.
import { type Facts, factsOf } from "../../state/descriptors";
import { columns, groupedBy, type ReadyEntry } from "../../state/entries";
import { param } from "../../state/route";
import type { Design } from "../../wasm/netsimile";

export const SIZE = "size";

/** A column that is gone no longer counts. */
export function designOf(): Design & { adjust: string[] } {
  const isKnown = (name?: string): boolean => columns.value.names.includes(name ?? "");
  const [within, unit] = [param("within"), param("unit")].map((name) => (isKnown(name) ? name : undefined));
  const adjust =
    param("adjust")
      ?.split("\n")
      .filter((name) => name === SIZE || isKnown(name)) ?? [];
  return { adjust, within, unit, skipEmpty: param("empty") === "skip" };
}

export function factsFor(list: ReadyEntry[], { adjust = [], within, unit }: Design): Facts {
  return factsOf(list, [...adjust, within, unit], groupedBy.value);
}

/** With a column, the core says what is wrong with it. */
export function hasGroups(list: ReadyEntry[]): boolean {
  return groupedBy.value !== undefined || new Set(list.flatMap(({ group }) => group ?? [])).size > 1;
}

export const MOST_CONTRASTED = 10;
export const hasContrasts = (groups: number): boolean => groups > 2 && groups <= MOST_CONTRASTED;
