// A browser first compiles wasm quickly and badly, and recompiles a function once it has run for a while;
// but a call that has begun stays slow. The kernels are each one long call, so they are run once beforehand.
// All workers share the compiled code.
import * as core from "../wasm/netsimile";
import { SIGNATURE } from "./protocol";

const RECIPE: core.Recipe = { model: { kind: "barabasi-albert", edges: 8 }, nodes: 12_000, seed: 1 };
const READS = 12;
const ROUNDS = 3;
const SMALL_GRAPHS = 600;

const asFound = (): core.Wish => ({ ifGraph: {} });

export function warmUp(): void {
  const { methods, measures, signatureColumns } = core.catalog();
  const rival = methods.find((method) => method.rival);
  const made = core.Graph.generate(RECIPE);
  const plain = made.prepare({});
  const file = core.edgeList(plain);
  for (let read = 0; read < READS; read++) core.readFiles(["edges.txt"], [file], asFound, (_, graph) => graph?.free());
  for (let round = 0; round < ROUNDS; round++) {
    core.readFiles(["edges.txt"], [file], asFound, (_, graph) => {
      const study = (graph as core.Graph).prepare({});
      const counting = new core.Counting(study);
      if (round === 0) counting.exercise();
      counting.count({ index: 0, of: 1 });
      counting.finish(study);
      core.summary(study);
      core.describe(study, SIGNATURE);
      if (round === 0 && rival) core.describe(study, rival.descriptor.id);
      const space = new core.Space(study, measures[0]?.id ?? "", {});
      core.topMatches(space, 10, {}, { index: 0, of: 4 });
      for (const object of [space, study, graph]) object?.free();
    });
  }
  const values = Float64Array.from({ length: SMALL_GRAPHS * signatureColumns.length }, (_, index) => Math.sin(index));
  const graphs = new core.Dataset(Array(SMALL_GRAPHS).fill(""), [], new Float64Array(3 * SMALL_GRAPHS), []);
  graphs.describe(
    SIGNATURE,
    new Uint8Array(values.buffer),
    new Uint32Array(SMALL_GRAPHS).fill(values.byteLength / SMALL_GRAPHS),
    [],
  );
  const comparison = core.Comparison.byMethod(graphs, { id: methods[0]?.id ?? "", parameters: {} });
  core.overview(comparison);
  for (const object of [comparison, graphs, plain, made]) object.free();
}
