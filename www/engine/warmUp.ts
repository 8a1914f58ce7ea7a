// A browser first compiles wasm quickly and badly, and recompiles a function once it has run for a while;
// but a call that has begun stays slow. The kernels are each one long call, so they are run once beforehand.
// All workers share the compiled code.
import * as core from "../wasm/netsimile";

/** One graph for each of the signature's three kernels. */
export const WARM_UP: core.Recipe[] = [
  { model: { kind: "watts-strogatz", degree: 8, rewire: 0.1 }, nodes: 40_000, seed: 1 },
  { model: { kind: "barabasi-albert", edges: 12 }, nodes: 22_000, seed: 1 },
  { model: { kind: "erdos-renyi", degree: 60 }, nodes: 2000, seed: 1 },
];

export function warmUp(recipe: core.Recipe): void {
  const made = core.Graph.generate(recipe);
  const plain = made.prepare({});
  core.readFiles(["edges.txt"], [core.graphFile(plain, false)], {}, (_, graph) => {
    const study = (graph as core.Graph).prepare({});
    const counting = new core.Counting(study);
    counting.count({ index: 0, of: 2 });
    counting.finish(study);
    core.vector(study, "signature");
    const space = new core.Space(study, "cosine", {});
    core.topMatches(space, 10, {}, { index: 0, of: 16 });
    for (const object of [space, study, graph]) object?.free();
  });
  for (const object of [plain, made]) object.free();
}
