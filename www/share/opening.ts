// Opens the link in the address as a workspace beside the visitor's own.
import { computed, effect, signal, untracked } from "@preact/signals";
import { fromBase64, gunzip } from "../bytes";
import { exampleFiles } from "../examples";
import { sourcesOf } from "../state/items";
import { describe } from "../state/messages";
import type { Source } from "../state/records";
import { route } from "../state/route";
import { guest, Workspace } from "../state/workspace";
import { readContainer } from "./container";
import { checksum } from "./encoding";

export type Opening =
  { step: "working" } | { step: "asking"; origins: string[]; agree: () => void } | { step: "failed"; message: string };

export const opening = signal<Opening | undefined>(undefined);

const MOST_LINK_BYTES = 64e6;

const linkInAddress = computed(() =>
  JSON.stringify([route.value.params.get("link"), route.value.params.getAll("url")]),
);

export function followLinks(): void {
  effect(() => {
    const [link, urls] = JSON.parse(linkInAddress.value) as [string | null, string[]];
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
    guest.value = workspace;
    opening.value = undefined;
  } catch (error) {
    if (!signal.aborted) opening.value = { step: "failed", message: describe(error) };
  }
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
  const parts = urls.map((url) => new URL(url, location.href).pathname.split("/").map(decodeURIComponent));
  const grouped = new Set(parts.map((path) => path.at(-2))).size > 1;
  urls.forEach((url, index) => {
    const source: Source = {
      kind: "files",
      name: parts[index]?.at(-1) || url,
      group: grouped ? parts[index]?.at(-2) : undefined,
      url,
      files: [],
    };
    workspace.records.set(`source/url${checksum(urls.join()).toString(36)}${String(index).padStart(4, "0")}`, source);
  });
  return workspace;
}

async function fetchFiles(workspace: Workspace, signal: AbortSignal): Promise<void> {
  const sources = [...sourcesOf(workspace).keys()].flatMap((id) => {
    const source = workspace.get<Source>(`source/${id}`);
    return source?.kind === "files" ? source : [];
  });
  for (const source of sources) if (source.example) source.files = exampleFiles(source.example);
  const remote = sources.flatMap((source) => (source.url ? { source, url: new URL(source.url, location.href) } : []));
  const origins = [...new Set(remote.map(({ url }) => url.origin))].filter((origin) => origin !== location.origin);
  if (origins.length) {
    await new Promise<void>((agree) => {
      if (!signal.aborted) opening.value = { step: "asking", origins, agree: () => agree() };
    });
    opening.value = { step: "working" };
  }
  await Promise.all(
    remote.map(async ({ source, url }) => {
      source.files = [{ path: source.name, blob: await fetchFile(url, signal) }];
    }),
  );
}

async function fetchFile(url: URL, signal: AbortSignal): Promise<Blob> {
  const isOwn = url.origin === location.origin;
  // "same-origin" also stops a redirect to a site that the visitor has not agreed to.
  const response = await fetch(url, { signal, mode: isOwn ? "same-origin" : "cors", credentials: "same-origin" }).catch(
    (cause) => {
      const cors = `, or ${url.host} does not let other sites read its files (it sends no CORS header). Download the file and drop it here instead`;
      throw new Error(`could not fetch ${url}: there is no connection${isOwn ? "" : cors}`, { cause });
    },
  );
  if (!response.ok) throw new Error(`could not fetch ${url}: the server answered ${response.status}`);
  return response.blob();
}
