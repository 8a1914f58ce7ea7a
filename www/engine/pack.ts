// Inside a worker: graphs on their way into a link or a saved file.
import * as core from "../wasm/netsimile";
import { resolve } from "./cache";
import type { AttributesRef, GraphRef } from "./refs";

export interface Packed {
  graph: GraphRef;
  /** Its nodes keep no attribute but the one of this name, if any. `of` has them for all nodes as read. */
  attribute?: { of: AttributesRef; name?: string };
  /** Of a table of distances, only these rows go, under these names. */
  rows?: { places: number[]; names: string[] };
}

export function pack(graphs: Packed[]): Blob {
  const packed = new core.Pack();
  for (const { graph, attribute, rows } of graphs) {
    const whole = resolve(graph);
    const part = rows
      ? whole.among(Uint32Array.from(rows.places), rows.names)
      : attribute && whole.keeping(resolve(attribute.of), attribute.name);
    packed.add(part ?? whole);
    part?.free();
  }
  const blob = packed.blob();
  packed.free();
  return blob;
}
