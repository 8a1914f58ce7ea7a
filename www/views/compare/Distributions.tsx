// Two graphs side by side: their pictures, their seven distributions, and the paper's tests on those.
import type { JSX } from "preact";
import { catalog, engine } from "../../engine";
import { capitalized, pValue } from "../../format";
import type { WholeEntry } from "../../state/entries";
import { Await, useJob } from "../../ui/job";
import { Network, partNote, shapeOf } from "../../ui/network/Network";
import { histogramPlot, PlotFigure } from "../../ui/PlotFigure";
import { TableCard } from "../../ui/Table";
import type { HypothesisTests, PValues } from "../../wasm/netsimile";
import { Remarks, short } from "../parts";

export type WholePair = readonly [WholeEntry, WholeEntry];

function SidePicture({ entry: { study, name }, second }: { entry: WholeEntry; second?: boolean }): JSX.Element {
  const job = useJob(["picture", study.key], (task) => engine(task).picture(study, [], 0));
  return (
    <Await job={job} doing="Drawing">
      {(picture) => (
        <Network
          title={short(name)}
          note={partNote(picture)}
          height={340}
          shape={shapeOf(picture)}
          look={(colors) => ({
            color: () => (second ? colors.second : colors.accent),
            importance: picture.nodes.length > 60 ? () => -1 : undefined,
          })}
        />
      )}
    </Await>
  );
}

export function Pictures({ pair: [a, b] }: { pair: WholePair }): JSX.Element {
  return (
    <div class="cards">
      <SidePicture entry={a} />
      <SidePicture entry={b} second />
    </div>
  );
}

function Tests({
  tests: { mannWhitney, kolmogorovSmirnov },
  csv,
}: {
  tests: HypothesisTests;
  csv: string;
}): JSX.Element {
  const labels = [...catalog.featureLabels.map(capitalized), "Maximum (the paper’s verdict)", "Mean"];
  const column = (
    label: string,
    { features, max, mean }: PValues,
  ): { label: string; value: (row: number) => number; show: (row: number) => string } => {
    const value = (row: number): number => [...features, max, mean][row] as number;
    return { label, value, show: (row) => pValue(value(row)) };
  };
  return (
    <TableCard
      label="Do the distributions differ?"
      note="A small p-value says that a feature is distributed differently in the two graphs. It does not say by how much, and a large one does not show that they are alike. Nodes are not independent samples, and each feature is first divided by its norm, so graphs of unequal size nearly always differ. The paper itself found both tests weak."
      rows={labels.map((_, row) => row)}
      csv={csv}
      isPicked={(row) => row >= catalog.features.length}
      columns={[
        { label: "Feature", value: (row) => labels[row] },
        column("Mann-Whitney p", mannWhitney),
        column("Kolmogorov-Smirnov p", kolmogorovSmirnov),
      ]}
    />
  );
}

export function Distributions({ pair: [a, b] }: { pair: WholePair }): JSX.Element {
  const job = useJob(["distributions", a.key, b.key], (task) => engine(task).distributions(a.study, b.study));
  return (
    <>
      <h2 class="section-title">The seven features, overlaid</h2>
      <Await job={job} doing="Counting">
        {({ result: [histograms, tests], csv }) => (
          <>
            <div class="cards small">
              {histograms.map((histogram) => (
                <PlotFigure
                  key={histogram.feature}
                  title={capitalized(histogram.label)}
                  height={190}
                  plot={(colors) => histogramPlot(histogram, colors, [a.name, b.name])}
                />
              ))}
            </div>
            <Remarks remarks={tests.remarks} />
            <Tests tests={tests} csv={csv.main} />
          </>
        )}
      </Await>
    </>
  );
}
