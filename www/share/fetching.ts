// Files by address. The last copy of each is kept, so that a course's links also open offline.
import { tell } from "../state/messages";

const COPIES = "netsimile-fetched";
/** Copies share the browser's quota with the workspace, which matters more. */
const MOST_COPIED_BYTES = 20e6;

/** A % that starts no escape is part of a name. */
export function addressOf(url: string): URL {
  return new URL(url.replace(/%(?![\da-f]{2})/gi, "%25"), location.href);
}

export function pathOf(url: string): string[] {
  const decoded = (part: string): string =>
    new URLSearchParams(`=${part.replace(/[+&]/g, encodeURIComponent)}`).get("") ?? part;
  return addressOf(url).pathname.split("/").map(decoded);
}

/** Undefined where the browser offers no cache, as without HTTPS. */
async function copies(): Promise<Cache | undefined> {
  return globalThis.caches?.open(COPIES).catch(() => undefined);
}

export async function forgetFetched(): Promise<void> {
  if (await copies()) await caches.delete(COPIES);
}

export async function fetchFile(url: URL, signal: AbortSignal): Promise<Blob> {
  const isOwn = url.origin === location.origin;
  const kept = await copies();
  let response: Response | undefined;
  let blob: Blob;
  try {
    // "same-origin" also stops a redirect to a site that the visitor has not agreed to.
    response = await fetch(url, { signal, mode: isOwn ? "same-origin" : "cors", credentials: "same-origin" });
    blob = await response.blob();
  } catch (cause) {
    const copy = signal.aborted ? undefined : await kept?.match(url);
    if (copy) {
      tell({
        topic: "copy",
        lasting: true,
        text: `${url.host} cannot be reached, so the files are from your last visit.`,
      });
      return copy.blob();
    }
    const cors = `, or ${url.host} does not let other sites read its files (it sends no CORS header). Download the file and drop it here instead`;
    const why = response
      ? "the connection broke before all of it had come"
      : `there is no connection${isOwn ? "" : cors}`;
    throw new Error(`could not fetch ${url}: ${why}`, { cause });
  }
  if (!response.ok) throw new Error(`could not fetch ${url}: the server answered ${response.status}`);
  // With no room for the copy, the file still opens.
  await (blob.size > MOST_COPIED_BYTES ? kept?.delete(url) : kept?.put(url, new Response(blob)))?.catch(() => {});
  return blob;
}
