// Opens the link in the address as a workspace beside the visitor's own.
import { computed, effect, signal, untracked } from "@preact/signals";
import { fromBase64, gunzip } from "../bytes";
import { exampleFiles } from "../examples";
import { counted } from "../format";
import { sourcesOf } from "../state/items";
import { isDrawing, keys, record, sourceOfKey } from "../state/keys";
import { describe, tell } from "../state/messages";
import type { Source } from "../state/records";
import { adjust, route } from "../state/route";
import { checksum } from "../state/seals";
import { guest, Workspace } from "../state/workspace";
import { readContainer } from "./container";
import { addressOf, fetchFile, pathOf } from "./fetching";
import { packLink } from "./link";

export type Opening =
  { step: "working" } | { step: "asking"; origins: string[]; agree: () => void } | { step: "failed"; message: string };

export const opening = signal<Opening | undefined>(undefined);

const MOST_LINK_BYTES = 64e6;

/** The link that this page wrote for the exercise that is open. */
let answered: string | undefined;

const linkInAddress = computed(() =>
  JSON.stringify([route.value.params.get("link"), route.value.params.getAll("url")]),
);

export function followLinks(): void {
  effect(() => {
    const [link, urls] = JSON.parse(linkInAddress.value) as [string | null, string[]];
    if (link !== null && link === answered) return;
    answered = undefined;
    const controller = new AbortController();
    untracked(() => {
      const wanted = link !== null || urls.length > 0;
      guest.value = wanted ? new Workspace() : undefined;
      opening.value = wanted ? { step: "working" } : undefined;
      if (wanted) void open(link, urls, controller.signal);
    });
    return () => controller.abort();
  });
}

async function open(link: string | null, urls: string[], signal: AbortSignal): Promise<void> {
  try {
    const workspace = link === null ? named(urls) : await unpack(link);
    await fetchFiles(workspace, signal);
    signal.throwIfAborted();
    if (isExercise(workspace)) keepInAddress(workspace);
    guest.value = workspace;
    opening.value = undefined;
  } catch (error) {
    if (!signal.aborted) opening.value = { step: "failed", message: describe(error) };
  }
}

export function isExercise({ records }: Workspace): boolean {
  return records.size > 0 && [...records.keys()].every(isDrawing);
}

/** So an answer outlasts a reload, and the address can be handed in. */
function keepInAddress(workspace: Workspace): void {
  let edits = 0;
  workspace.onWrite = async (): Promise<void> => {
    const edit = ++edits;
    const link = await packLink([...workspace.records].filter(([key]) => isDrawing(key)));
    if (edit !== edits || guest.peek() !== workspace) return;
    answered = link;
    adjust({ link });
  };
}

async function unpack(link: string): Promise<Workspace> {
  let bytes: Blob;
  try {
    bytes = await gunzip(fromBase64(link), MOST_LINK_BYTES).blob();
  } catch (cause) {
    throw new Error(
      "this link is cut off or damaged. Mail and chat programs shorten long links: ask for it again, or for a workspace file",
      { cause },
    );
  }
  return readContainer(bytes, "this link");
}

/** Files in different folders are in different groups. */
function named(urls: string[]): Workspace {
  const workspace = new Workspace();
  const parts = urls.map(pathOf);
  const grouped = new Set(parts.map((path) => path.at(-2))).size > 1;
  urls.forEach((url, index) => {
    const source: Source = {
      kind: "files",
      name: parts[index]?.at(-1) || url,
      group: grouped ? parts[index]?.at(-2) : undefined,
      url,
      files: [],
    };
    workspace.records.set(
      ...record(keys.source(`url${checksum(urls.join()).toString(36)}${String(index).padStart(4, "0")}`), source),
    );
  });
  return workspace;
}

async function fetchFiles(workspace: Workspace, signal: AbortSignal): Promise<void> {
  const sources = [...sourcesOf(workspace).keys()].flatMap((id) => {
    const source = workspace.get(keys.source(id));
    return source?.kind === "files" ? { id, source } : [];
  });
  for (const { source } of sources) if (source.example) source.files = exampleFiles(source.example);
  const remote = sources.flatMap(({ id, source }) => (source.url ? { id, source, url: addressOf(source.url) } : []));
  const origins = [...new Set(remote.map(({ url }) => url.origin))].filter((origin) => origin !== location.origin);
  if (origins.length) {
    await new Promise<void>((agree) => {
      if (!signal.aborted) opening.value = { step: "asking", origins, agree: () => agree() };
    });
    opening.value = { step: "working" };
  }
  const failures: unknown[] = [];
  await Promise.all(
    remote.map(async ({ id, source, url }) => {
      try {
        source.files = [{ path: source.name, blob: await fetchFile(url, signal) }];
      } catch (error) {
        failures.push(error);
        for (const key of workspace.records.keys()) if (sourceOfKey(key) === id) workspace.records.delete(key);
      }
    }),
  );
  signal.throwIfAborted();
  if (!failures.length) return;
  if (!sourcesOf(workspace).size) throw failures[0];
  const text = `The link opened without ${counted(failures.length, "file")}. ${failures.slice(0, 3).map(describe).join(" ")}`;
  tell({ topic: "fetch", problem: true, text });
}
