// Where the core and the workers come from on a web server.
import CoreWorker from "../engine/worker?worker";
import wholeUrl from "../wasm/netsimile_bg.wasm?url";
import starterUrl from "../wasm/starter.wasm?url";

/** Unless `whole`, it may lack the operations of `engine/later.json`. */
export async function fetchCore(whole: boolean): Promise<WebAssembly.Module> {
  const coreUrl = whole ? wholeUrl : starterUrl;
  const response = await fetch(coreUrl);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${coreUrl}`);
  // Not every static host labels wasm as such, and streaming insists on it.
  return WebAssembly.compileStreaming(new Response(response.body, { headers: { "content-type": "application/wasm" } }));
}

export function startWorker(): Worker {
  return new CoreWorker();
}

/** Calls `offerUpdate` when a new version has been fetched, with the function that switches to it. */
export async function workOffline(offerUpdate: (update: () => void) => void): Promise<void> {
  const { registerSW } = await import("virtual:pwa-register");
  const update = registerSW({ immediate: true, onNeedRefresh: () => offerUpdate(() => void update()) });
}
