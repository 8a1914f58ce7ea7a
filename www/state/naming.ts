// Has the core keep apart the names and groups that files gave. What the user typed stays as it is.
import { keepApart as settle } from "../wasm/netsimile";
import type { Entry } from "./entries";

function fileOf({ item, source, name, group }: Entry): string {
  const url = source.kind === "files" ? source.url : undefined;
  return url ?? item?.file ?? [source.name, group, name].join("/");
}

/** The list is made anew for each change of the workspace, and few of those change its files. */
let last: { of: unknown[]; settled: ReturnType<typeof settle> } | undefined;

export function keepApart(list: Entry[]): void {
  const read = list.filter((entry) => entry.item?.facts && !entry.holds);
  const of = read.map((entry) => entry.item?.facts);
  if (!read.length) return;
  if (last?.of.length !== of.length || last.of.some((facts, index) => facts !== of[index])) {
    const [names, groups] = [read.map(({ name }) => name), read.map(({ group }) => group ?? "")];
    last = { of, settled: settle(names, groups, read.map(fileOf)) };
  }
  const [names, groups] = last.settled;
  for (const [index, entry] of read.entries()) Object.assign(entry, { name: names[index], group: groups[index] });
}
