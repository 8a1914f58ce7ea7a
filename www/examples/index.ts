// The example sets.
import type { NamedBlob } from "../engine/read";
import { addSources } from "../state/actions";
import { entries } from "../state/entries";
import type { Source } from "../state/records";
import { go } from "../state/route";
import type { Model, Recipe } from "../wasm/netsimile";
import florentine from "./classic/florentine-families.csv?raw";
import karate from "./classic/karate-club.csv?raw";
import kite from "./classic/krackhardt-kite.csv?raw";
import miserables from "./classic/les-miserables.csv?raw";
import women from "./classic/southern-women.csv?raw";
import labeler from "./labeler.json";

/** Links name these by id, so an id and its graph never change. */
export const CLASSICS: Record<string, { name: string; text: string; credit: string }> = {
  karate: { name: "Karate club", text: karate, credit: "Zachary (1977)" },
  miserables: { name: "Les Misérables", text: miserables, credit: "Knuth (1993)" },
  florentine: { name: "Florentine families", text: florentine, credit: "Padgett, in Breiger and Pattison (1986)" },
  women: { name: "Southern women", text: women, credit: "Davis, Gardner and Gardner (1941)" },
  kite: { name: "Krackhardt kite", text: kite, credit: "Krackhardt (1990)" },
};

export function exampleFiles(id: string): NamedBlob[] {
  const classic = CLASSICS[id];
  if (!classic) throw new Error("the link names an example that this version does not have");
  return [{ path: `${classic.name}.csv`, blob: new Blob([classic.text]) }];
}

const MODELS = {
  "Erdős–Rényi": { kind: "erdos-renyi", degree: 8 },
  "Watts–Strogatz": { kind: "watts-strogatz", degree: 8, rewire: 0.1 },
  "Barabási–Albert": { kind: "barabasi-albert", edges: 4 },
  "Forest Fire": { kind: "forest-fire", forward: 0.37, backward: 0.32 },
} satisfies Record<string, Model>;

export interface ExampleSet {
  title: string;
  about: string;
  /** The view that shows it best. */
  view: string;
  sources: () => Source[];
}

export const EXAMPLES = {
  models: {
    title: "Four models",
    about: "Four ways to grow a network, at three sizes each. Do they fall into families?",
    view: "compare/overview",
    sources: () =>
      Object.entries(MODELS).flatMap(([group, model]) =>
        [500, 1000, 1500].map(
          (nodes): Source => ({
            kind: "recipe",
            name: `${group} ${nodes}`,
            group,
            recipe: { model, nodes, seed: nodes },
          }),
        ),
      ),
  },
  classics: {
    title: "Classic networks",
    about: "The karate club, Les Misérables, Florentine families, Southern women and the kite.",
    view: "compare/overview",
    sources: () =>
      Object.entries(CLASSICS).map(
        ([example, { name }]): Source => ({ kind: "files", name, example, files: exampleFiles(example) }),
      ),
  },
  labeler: {
    title: "The paper’s labeler",
    about: "Twenty references teach it the four models. It then names fifty graphs it has not seen.",
    view: "compare/label",
    sources: () =>
      labeler.map(
        ({ name, group, truth, recipe }): Source => ({
          kind: "recipe",
          name,
          group: group ?? undefined,
          truth,
          recipe: recipe as Recipe,
        }),
      ),
  },
  timeline: {
    title: "A network that changes",
    about: "Twenty-four daily snapshots. From one day on, the network grows in another way.",
    view: "compare/timeline",
    sources: () =>
      Array.from({ length: 24 }, (_, day): Source => {
        const model = MODELS[day < 15 ? "Barabási–Albert" : "Forest Fire"];
        return { kind: "recipe", name: `Day ${day + 1}`, recipe: { model, nodes: 800, seed: day } };
      }),
  },
} satisfies Record<string, ExampleSet>;

/** Adds those of the set that are not there yet. */
export function addExample(set: ExampleSet, view: string | undefined): void {
  const identity = (source: Source): string =>
    JSON.stringify(source.kind === "recipe" ? source.recipe : source.kind === "files" && source.example);
  const present = new Set(entries.peek().map((entry) => identity(entry.source)));
  addSources(set.sources().filter((source) => !present.has(identity(source))));
  go(view);
}
