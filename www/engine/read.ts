// Inside a worker: files to graphs, handed to the page in batches as they are finished.
import * as core from "../wasm/netsimile";
import { keep, resolve } from "./cache";
import { post, stage } from "./context";
import { type Measured, signatureOnce, signatureWithHelp } from "./describe";
import { SIGNATURE } from "./protocol";
import { packedGraph, type StudyRef, studyOf } from "./refs";

/** A small file may be held as its bytes. */
export type NamedBlob = { path: string; blob: Blob | Uint8Array<ArrayBuffer> };
export type NamedFile = NamedBlob & { blob: Blob };

export interface GraphFacts {
  name: string;
  group?: string;
  /** The path of its file, through any archives. Version 1 has none. */
  file?: string;
  /** Within its source. Without one, it is its place in its outcome. */
  id?: string;
  /** What its results are kept under, where it was moved here from another outcome. */
  key?: string;
  /** It is no graph, but a table. */
  holds?: core.Holds;
  /** The names in a table of distances. */
  rows?: string[];
  /** The cells of a table about graphs. */
  metadata?: core.Metadata;
  /** What a signature file says about the graph. */
  columns?: [name: string, value: string][];
  /** Absent for a graph from a signature file, which has no edges. */
  stored?: { pack: number; index: number; report: number; records: number; traits: core.Traits };
}

export interface Problem {
  /** The path of the file. */
  name: string;
  message: string;
  passedOver: boolean;
  isAboutNodes?: boolean;
  id?: string;
  /** The reading ended here, and whatever had not been read by then is still to come. */
  stopped?: boolean;
}

/** Which files of a source to read, and how. */
export interface Request {
  options: core.ReadOptions;
  /** Only these, even if they would be passed over, and whatever is inside them. */
  files?: string[];
  skip?: string[];
  /** Where an earlier attempt left off: its numbers of packs and reports, and how many graphs of one file it gave. */
  after?: { packs: number; reports: number; file?: string; graphs: number };
}

/** Each list continues the same list of the batches before. */
export interface Batch {
  graphs: GraphFacts[];
  /** For each graph, its descriptors by their ids. */
  results: Record<string, Measured>[];
  reports: core.Report[];
  packs: Blob[];
  problems: Problem[];
  /** In the last batch: how long the files took to read, with the signatures of all graphs but the last. */
  parseMs?: number;
  /** The file that the worker was busy with when it failed. */
  failedIn?: string;
}

/** A worker loads a whole pack to get at one graph, and the page takes a batch in one task. */
const PACK_RECORDS = 200_000;
const PACK_GRAPHS = 500;
const SHOWN_BEFORE_PACKED = 5000;
/** What is finished goes to the page before a file of this size is begun. */
const LARGE_FILE = 4e6;

export const emptyBatch = (): Batch => ({ graphs: [], results: [], reports: [], packs: [], problems: [] });

function wishesOf({ options, files, skip }: Request): (file: string) => core.Wish {
  const [chosen, skipped] = [new Set(files), new Set(skip)];
  const above = (file: string): string[] => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));
  const leadsToChosen = new Set(files?.flatMap(above));
  return (file) => {
    if (skipped.has(file)) return "skip";
    if (chosen.has(file)) return { anyway: options };
    const isWanted = !files || leadsToChosen.has(file) || above(file).some((archive) => chosen.has(archive));
    return isWanted ? { ifGraph: options } : "skip";
  };
}

function readFiles(files: NamedBlob[], ...rest: [Parameters<typeof core.readFiles>[2], Take]): void {
  core.readFiles(
    files.map((file) => file.path),
    files.map((file) => file.blob),
    ...rest,
  );
}

type Take = (found: core.Found, graph?: core.Graph) => void;

/** The name, group and file of each graph, for an outcome that was stored without the files. */
export function locate(files: NamedBlob[], options: core.ReadOptions): GraphFacts[] {
  const graphs: GraphFacts[] = [];
  readFiles(files, wishesOf({ options }), (found, graph) => {
    if (found.kind === "graph") graphs.push({ name: found.name, group: found.group, file: found.file });
    graph?.free();
  });
  return graphs;
}

function someTable(files: NamedBlob[], file: string, fits: (table: core.Graph) => boolean): boolean {
  const tables: core.Graph[] = [];
  readFiles(files, wishesOf({ options: { holds: "nodes" }, files: [file] }), (_, table) => table && tables.push(table));
  const found = tables.some(fits);
  for (const table of tables) table.free();
  return found;
}

/** Whether one of the files, taken as a table of nodes, is about any of these graphs. */
export function fitsAsNodes(files: NamedBlob[], file: string, studies: StudyRef[]): boolean {
  return someTable(files, file, (table) =>
    studies.some((study) => {
      const attributes = new core.Attributes(resolve(study));
      const isJoined = attributes.join(resolve(study), table, file);
      attributes.free();
      return isJoined;
    }),
  );
}

export function fitsAsMetadata(files: NamedBlob[], file: string, graphs: string[]): boolean {
  return someTable(files, file, (table) => core.isAboutGraphs(table, graphs));
}

export async function read(
  key: string,
  files: NamedBlob[],
  request: Request,
  preparation: core.Preparation,
): Promise<void> {
  const { after = { packs: 0, reports: 0, graphs: 0 } } = request;
  const { holds } = request.options;
  let batch = emptyBatch();
  let pack = new core.Pack();
  const place = { pack: after.packs, index: 0, report: after.reports - 1 };
  let [packedRecords, toRepeat] = [0, after.graphs];
  let busyWith: string | undefined;
  // The last graph waits, so that if it is the only one, other workers can help with it.
  let waiting: { graph: core.Graph; facts: Required<Pick<GraphFacts, "stored">> & GraphFacts } | undefined;

  function send(): void {
    post({ type: "partial", value: batch });
    batch = emptyBatch();
  }

  function closePack(): void {
    batch.packs.push(pack.blob());
    send();
    pack.free();
    pack = new core.Pack();
    Object.assign(place, { pack: place.pack + 1, index: 0 });
    packedRecords = 0;
  }

  function add(facts: GraphFacts, results: Record<string, Measured>): void {
    batch.graphs.push(facts);
    batch.results.push(results);
  }

  function finishWaiting(closes: boolean): void {
    if (!waiting) return;
    const before = busyWith;
    busyWith = waiting.facts.file;
    add(waiting.facts, holds ? {} : { [SIGNATURE]: signatureOnce(waiting.graph, preparation) });
    waiting.graph.free();
    if (closes) closePack();
    [waiting, busyWith] = [undefined, before];
  }

  const wishFor = wishesOf(request);
  function wish(file: string, size: number): core.Wish {
    const wished = wishFor(file);
    if (wished === "skip") return wished;
    if (size > LARGE_FILE) finishWaiting(true);
    busyWith = file;
    return wished;
  }

  function take(found: core.Found, graph?: core.Graph): void {
    if (found.kind === "described") {
      add({ name: found.name, group: found.group, columns: found.columns }, resultsOf(found));
      if (batch.graphs.length >= PACK_GRAPHS) send();
    } else if (found.kind !== "graph") {
      const { kind, ...problem } = found;
      batch.problems.push({ ...problem, passedOver: kind === "passedOver" });
    } else if (graph) {
      finishWaiting(packedRecords >= PACK_RECORDS || place.index >= PACK_GRAPHS);
      if (found.report) {
        batch.reports.push(found.report);
        place.report++;
      }
      if (found.file === after.file && toRepeat-- > 0) {
        graph.free();
        return;
      }
      const stored = { ...place, records: found.records, traits: core.traits(graph) };
      const rows = holds === "distances" ? core.nodeNames(graph) : undefined;
      const [{ name, group, file }, metadata] = [found, holds === "metadata" ? core.metadataOf(graph) : undefined];
      waiting = { graph, facts: { name, group, file, holds, rows, metadata, stored } };
      pack.add(graph);
      place.index++;
      packedRecords += found.records;
    }
  }

  try {
    stage(0, 0.6);
    const since = performance.now();
    readFiles(files, wish, take);
    batch.parseMs = performance.now() - since;
    if (holds) finishWaiting(true);
    if (!waiting) return send();
    stage(0.6, 1);
    const { graph, facts } = waiting;
    busyWith = facts.file;
    // Only its key is used here, so the pack itself can follow the signature.
    const ref = packedGraph(`${key}/${place.pack}`, new Blob(), facts.stored.index);
    const prepare = (): core.Study => keep(studyOf(ref, preparation).key, keep(ref.key, graph).prepare(preparation));
    add(facts, { [SIGNATURE]: await signatureWithHelp(prepare, facts.stored.records) });
    if (facts.stored.records > SHOWN_BEFORE_PACKED) send();
    closePack();
  } catch (error) {
    post({ type: "partial", value: { ...emptyBatch(), failedIn: busyWith } });
    throw error;
  }
}

function resultsOf({ summary, descriptors }: core.Found & { kind: "described" }): Record<string, Measured> {
  const measured = Object.entries(descriptors).map(([id, descriptor]) => [
    id,
    { descriptor, ms: 0, summary: id === SIGNATURE ? summary : undefined },
  ]);
  return Object.fromEntries(measured);
}
