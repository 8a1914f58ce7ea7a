// Bytes as text, and compression.

export function toBase64(bytes: Uint8Array): string {
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text: string): Blob {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Blob([new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index))]);
}

export async function gzip(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await new Response(blob.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer());
}

/** Reading the response fails once more than `limit` bytes have come out. */
export function gunzip(blob: Blob, limit = Number.POSITIVE_INFINITY): Response {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > limit) controller.error(new Error("too large"));
      else controller.enqueue(chunk);
    },
  });
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(bounded));
}
