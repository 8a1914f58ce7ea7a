// Keeps apart the names and groups that files gave, as the command does. What the user typed stays as it is.
import { distinctNames, groupsAbove } from "../wasm/netsimile";
import type { Entry } from "./entries";

function fileOf({ item, source, name, group }: Entry): string {
  const url = source.kind === "files" ? source.url : undefined;
  return url ?? item?.file ?? [source.name, group, name].join("/");
}

export function keepApart(list: Entry[]): void {
  const read = list.filter((entry) => entry.item?.facts);
  const counts = new Map<string, number>();
  for (const { name } of read) counts.set(name, (counts.get(name) ?? 0) + 1);
  const alike = read.filter(({ name }) => (counts.get(name) as number) > 1);
  if (alike.length) {
    const names = distinctNames(
      alike.map((entry) => entry.name),
      alike.map(fileOf),
    );
    for (const [index, entry] of alike.entries()) entry.name = names[index] as string;
  }

  const group = read[0]?.group;
  if (group === undefined || read.some((entry) => entry.group !== group)) return;
  const folderOf = (entry: Entry): string => fileOf(entry).replace(/[^/]*$/, "");
  const folders = [...new Set(read.map(folderOf))];
  const groups = new Map(groupsAbove(group, folders)?.map((above, index) => [folders[index], above]));
  if (groups.size) for (const entry of read) entry.group = groups.get(folderOf(entry));
}
