// Inside a worker: files to graphs, handed to the page in batches as they are finished.
import * as core from "../wasm/netsimile";
import { keep } from "./cache";
import { post, stage } from "./context";
import { type Measured, measureOnce, signatureWithHelp } from "./measure";
import { packedGraph, studyOf } from "./refs";

export type NamedBlob = { path: string; blob: Blob };

export interface GraphFacts {
  name: string;
  group?: string;
  /** Absent for a graph from a signature file, which has no edges. */
  stored?: { pack: number; index: number; report: number; records: number; traits: core.Traits };
}

export interface Problem {
  name: string;
  message: string;
  passedOver: boolean;
}

/** Each list continues the same list of the batches before. */
export interface Batch {
  graphs: GraphFacts[];
  /** For each graph, its vectors by embedding. */
  results: Record<string, Measured>[];
  reports: core.Report[];
  packs: Blob[];
  problems: Problem[];
  /** In the last batch: how long the files took to read, with the signatures of all graphs but the last. */
  parseMs?: number;
}

/** A worker loads a whole pack to get at one graph, and the page takes a batch in one task. */
const PACK_RECORDS = 200_000;
const PACK_GRAPHS = 500;
const SHOWN_BEFORE_PACKED = 5000;

export const emptyBatch = (): Batch => ({ graphs: [], results: [], reports: [], packs: [], problems: [] });

export async function read(
  key: string,
  files: NamedBlob[],
  options: core.ReadOptions,
  preparation: core.Preparation,
): Promise<void> {
  let batch = emptyBatch();
  let pack = new core.Pack();
  const place = { pack: 0, index: 0, report: -1 };
  let packedRecords = 0;
  // The last graph waits, so that if it is the only one, other workers can help with it.
  let waiting: { graph: core.Graph; facts: Required<Pick<GraphFacts, "stored">> & GraphFacts } | undefined;

  function send(): void {
    post({ type: "partial", value: batch });
    batch = emptyBatch();
  }

  function closePack(): Blob {
    const blob = pack.blob();
    batch.packs.push(blob);
    send();
    pack.free();
    pack = new core.Pack();
    Object.assign(place, { pack: place.pack + 1, index: 0 });
    packedRecords = 0;
    return blob;
  }

  function add(facts: GraphFacts, results: Record<string, Measured>): void {
    batch.graphs.push(facts);
    batch.results.push(results);
  }

  function take(found: core.Found, graph?: core.Graph): void {
    if (found.kind === "signed") {
      add({ name: found.graph.name, group: found.graph.group }, fromSigned(found.graph));
      if (batch.graphs.length >= PACK_GRAPHS) send();
    } else if (found.kind !== "graph") {
      batch.problems.push({ name: found.name, message: found.message, passedOver: found.kind === "passedOver" });
    } else if (graph) {
      if (waiting) {
        add(waiting.facts, { signature: measureOnce(waiting.graph, preparation, "signature") });
        waiting.graph.free();
        if (packedRecords >= PACK_RECORDS || place.index >= PACK_GRAPHS) closePack();
      }
      if (found.report) {
        batch.reports.push(found.report);
        place.report++;
      }
      const stored = { ...place, records: found.records, traits: core.traits(graph) };
      waiting = { graph, facts: { name: found.name, group: found.group, stored } };
      pack.add(graph);
      place.index++;
      packedRecords += found.records;
    }
  }

  stage(0, 0.6);
  const since = performance.now();
  core.readFiles(
    files.map((file) => file.path),
    files.map((file) => file.blob),
    options,
    take,
  );
  batch.parseMs = performance.now() - since;
  if (waiting) {
    stage(0.6, 1);
    const { graph, facts } = waiting;
    // Only its key is used here, so the pack itself can follow the signature.
    const ref = packedGraph(`${key}/${place.pack}`, new Blob(), facts.stored.index);
    const prepare = (): core.Study => keep(studyOf(ref, preparation).key, keep(ref.key, graph).prepare(preparation));
    add(facts, { signature: await signatureWithHelp(prepare, facts.stored.records) });
    if (facts.stored.records > SHOWN_BEFORE_PACKED) send();
    closePack();
  } else send();
  pack.free();
}

function fromSigned({ nodes, edges, triangles, steps = [], vectors }: core.Signed): Record<string, Measured> {
  const summary = { nodes, edges, triangles, steps, notes: [], cutByDefault: false };
  const measured = Object.entries(vectors).map(([id, vector]) => [
    id,
    { vector, ms: 0, summary: id === "signature" ? summary : undefined },
  ]);
  return Object.fromEntries(measured);
}
