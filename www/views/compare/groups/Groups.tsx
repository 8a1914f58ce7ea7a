// Whether the graphs differ by a column, which groups do, and where.
import type { JSX } from "preact";
import { engine, type Task } from "../../../engine";
import { ROSTER, SIGNATURE, WEIGHTS } from "../../../engine/protocol";
import { type DifferencesRef, differencesOf } from "../../../engine/refs";
import { dataset, nodeTables, withFacts } from "../../../state/descriptors";
import { columns, groupedBy, isWhole } from "../../../state/entries";
import { numberParam } from "../../../state/route";
import { keyOfAll, keyOfGroups } from "../../../state/selection";
import { Disclosure } from "../../../ui/controls";
import { useFileName } from "../../../ui/download";
import { Await, useJob, WorkButton } from "../../../ui/job";
import { Answer, Empty, JoinRemarks, Remarks, short } from "../../parts";
import { areOnSameNodes, useCircumstances } from "../circumstances";
import type { Comparison } from "../comparison";
import { designOf, factsFor, hasContrasts, hasGroups, MOST_CONTRASTED } from "../design";
import { Suggestions } from "../Hints";
import { Sweep } from "../Sweep";
import { DesignControls } from "./DesignControls";
import { Edges } from "./Edges";
import { Features } from "./Features";
import { downloadReport } from "./report";
import { ContrastCard, SpreadCard, TestCard } from "./Tests";

const MOST_EDGES_SHOWN = 1000;

function Tested({ list, source, graphs: all }: Comparison): JSX.Element {
  const design = designOf();
  const facts = factsFor(list, design);
  const graphs = withFacts(all, facts);
  const test = useJob(["testGroups", graphs.key, design], (task) => engine(task).testGroups(graphs, design));
  const groups = test.value?.result.beforeSize.setting.groups.length ?? 0;
  const contrasts = useJob(["contrasts", hasContrasts(groups) ? graphs.key : undefined, design], (task) =>
    engine(task).contrasts(graphs, design),
  );

  // These use no distance, and wait for the answer that does.
  const asked = test.done ? [keyOfAll(list), keyOfGroups(list), facts.key, design] : undefined;
  const hasFeatures = list.some(({ summary }) => summary);
  const features = useJob(["featureDifferences", hasFeatures ? asked : undefined], async (task) =>
    engine(task).featureDifferences(withFacts(await dataset(list, [SIGNATURE], task), facts), design),
  );
  const circumstances = useCircumstances(list, !!test.done);
  const hasEdges = list.some(isWhole) && areOnSameNodes(circumstances.value, source);
  const [threshold, tables] = [numberParam("threshold"), nodeTables()];
  const differences = async (task: Task): Promise<DifferencesRef> =>
    differencesOf(withFacts(await dataset(list, [WEIGHTS, ROSTER], task), facts), design, threshold, tables);
  const edges = useJob(
    ["edgeSummary", hasEdges ? asked : undefined, threshold ?? null, tables.map(({ graph }) => graph.key)],
    async (task) => {
      const found = await differences(task);
      return { key: found.key, ...(await engine(task).edgeSummary(found, MOST_EDGES_SHOWN)) };
    },
  );

  const started = [circumstances, hasContrasts(groups) && contrasts, hasFeatures && features, hasEdges && edges];
  const isComplete = started.every((job) => !job || job.done || job.error);
  const [by, file] = [groupedBy.value, useFileName(`results by ${groupedBy.value ?? "group"}`)];
  const weighted = list.filter(isWhole).filter((entry) => entry.traits.weighted);
  return (
    <>
      <Answer more={test.value?.wording.detail}>
        {test.value?.wording.headline ?? (by ? `Do the graphs differ by “${by}”?` : "Do the groups differ?")}
      </Answer>
      <JoinRemarks />
      {by && <Remarks remarks={columns.value.taken(by).remarks} />}
      {(test.done || test.error) && <Suggestions list={list} testsSize />}
      <DesignControls {...{ design, facts }}>
        <WorkButton
          disabled={!test.done || !isComplete}
          work={async (task) => {
            const parts = { contrasts: contrasts.value, features: features.value, edges: edges.value };
            if (test.value) await downloadReport(file, { ...parts, test: test.value }, differences, task);
          }}
        >
          Download results
        </WorkButton>
      </DesignControls>
      <Await job={test} doing="Shuffling the groups">
        {(found) => (
          <>
            <Remarks remarks={found.result.beforeSize.remarks} />
            <div class="cards">
              <TestCard test={found} />
              {found.result.spread && <SpreadCard spread={found.result.spread} csv={found.csv.spread} />}
              {hasContrasts(groups) && (
                <Await job={contrasts} doing="Testing each two groups">
                  {(value) => <ContrastCard contrasts={value} />}
                </Await>
              )}
            </div>
            {groups > MOST_CONTRASTED && (
              <p class="note">For contrasts between groups, filter the graphs to {MOST_CONTRASTED} groups or fewer.</p>
            )}
            {hasEdges && (
              <Await job={edges} doing="Testing each edge">
                {(value) => <Edges found={value} differences={differences} />}
              </Await>
            )}
            {hasFeatures && (
              <Await job={features} doing="Testing each signature number">
                {(value) => <Features list={list} found={value} />}
              </Await>
            )}
            {!("table" in source) && weighted.length === list.length && groups > 0 && (
              <Disclosure title="Does it hold at other densities?">
                {(design.adjust.length > 0 || design.within || design.unit) && (
                  <p class="note">This is the plain test, without your design.</p>
                )}
                <Sweep list={weighted} choice={source} />
              </Disclosure>
            )}
          </>
        )}
      </Await>
    </>
  );
}

export function Groups(comparison: Comparison): JSX.Element {
  if (hasGroups(comparison.list)) return <Tested {...comparison} />;
  return (
    <>
      <Empty title="Do these graphs differ by something that you know about them?" example="labeler">
        Add a CSV file or a workbook with a row for each graph: one column with its name, such as “
        {short(comparison.list[0]?.name ?? "")}”, and others such as genotype, site or age. Or drop one folder for each
        group.
      </Empty>
      <JoinRemarks />
    </>
  );
}
