// The methods paragraph for a paper.
import { catalog } from "../engine";
import { counted, figure, listed, uncapitalized, withoutTies } from "../format";
import type { ReadyEntry } from "../state/entries";
import { methodOf } from "../state/vectors";
import type { Choice } from "../wasm/netsimile";

const CITATION =
  "Berlingerio, M., Koutra, D., Eliassi-Rad, T. and Faloutsos, C. (2012). NetSimile: A Scalable Approach to Size-Independent Network Similarity. arXiv:1209.2684.";

export function methodsParagraph(list: ReadyEntry[], choice: Choice): string {
  const method = methodOf(choice);
  const sizes = list.map((entry) => entry.summary.nodes).sort((a, b) => a - b);
  const steps = new Map<string, number>();
  for (const step of list.flatMap((entry) => entry.summary.steps).map(withoutTies))
    steps.set(step, (steps.get(step) ?? 0) + 1);
  const prepared = [...steps].map(
    ([step, count]) => `${step} (${count === list.length ? "all graphs" : counted(count, "graph")})`,
  );
  const features = `seven features per node (${listed(catalog.featureLabels, 7)})`;
  const signature = `Each graph was described by ${features}, each summarized by its median, mean, population standard deviation, skewness and excess kurtosis; the last three were set to 0 for a constant feature.`;
  const distance = {
    canberra: `${signature} Graphs were compared by the Canberra distance between these 35-number signatures, divided by 35.`,
    cosine: `${signature} Graphs were compared by one minus the cosine between these 35-number signatures.`,
  }[method.id];
  return [
    `We compared ${counted(list.length, "graph")} (${figure(sizes[0])} to ${figure(sizes.at(-1))} nodes) with NetSimile ${catalog.version}, an implementation of Berlingerio et al. (2012).`,
    `Graphs were taken as simple and undirected: self-loops were dropped, repeated and reciprocal edges merged, and isolated nodes kept${method.id === "weights" ? "" : "; weights did not enter the distance"}.`,
    prepared.length ? `They were first prepared as follows, with ties at a cut kept: ${prepared.join("; ")}.` : "",
    distance ?? `The distance was “${method.label}”, which ${uncapitalized(method.summary)}`,
    method.embedding.startsWith("fsm")
      ? `A pattern counted as frequent from a minimum-image support of ${choice.minSupport} of the nodes.`
      : "",
    "Dendrograms use unweighted average linkage (UPGMA), and maps use classical multidimensional scaling.",
  ]
    .filter(Boolean)
    .join(" ")
    .concat(`\n\n${CITATION}`);
}
