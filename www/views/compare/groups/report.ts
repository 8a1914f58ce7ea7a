// The results paragraph and its tables, in one zip file.
import { downloadZip } from "client-zip";
import { engine, type Task } from "../../../engine";
import type { DifferencesRef } from "../../../engine/refs";
import { paragraphOfView } from "../../../share/paragraph";
import { filterSentence } from "../../../state/compared";
import { download } from "../../../ui/download";
import type { Contrasts, EdgeSummary, FeatureDifferences, GroupTest, Worded } from "../../../wasm/netsimile";

interface Parts {
  test: Worded<GroupTest, "main" | "spread">;
  contrasts?: Worded<Contrasts>;
  features?: Worded<FeatureDifferences>;
  edges?: EdgeSummary;
}

export async function downloadReport(
  name: string,
  { test, contrasts, features, edges }: Parts,
  differences: (task: Task) => Promise<DifferencesRef>,
  task: Task,
): Promise<void> {
  const notes = test.result.beforeSize.remarks.map(({ text }) => `Note: ${text}.`);
  const sentences = [
    test.wording.detail,
    contrasts?.wording.headline,
    features?.wording.headline,
    edges?.sentences,
    filterSentence(),
    notes,
  ];
  const [found, ask] = [edges && (await differences(task)), engine(task)];
  const files = {
    "results.txt": `${sentences.flat().filter(Boolean).join(" ")}\n`,
    "methods.txt": await paragraphOfView([], task),
    "test.csv": test.csv.main,
    "spread.csv": test.csv.spread,
    "contrasts.csv": contrasts?.csv.main,
    "features.csv": features?.csv.main,
    "nodes.csv": found && (await ask.nodeDifferencesCsv(found)),
    "edges.csv": found && (await ask.edgeDifferencesCsv(found)),
    "sets.csv": found && (await ask.edgeSetsCsv(found)),
  };
  download(
    name,
    "zip",
    await downloadZip(Object.entries(files).flatMap(([name, input]) => (input ? { name, input } : []))).blob(),
  );
}
