// Graphs with a group label those without, and a test says whether the groups differ at all.
import type { JSX } from "preact";
import { engine } from "../../engine";
import { counted, figure, percent, pPhrase, pValue, SIGNIFICANT } from "../../format";
import { edits } from "../../state/actions";
import { groups, isWhole, type ReadyEntry } from "../../state/entries";
import { undoable } from "../../state/history";
import { choice, comparedGroups, groupsKey, keyOfAll } from "../../state/selection";
import { collect, methodOf } from "../../state/vectors";
import { Card, Disclosure } from "../../ui/controls";
import { Await, useJob } from "../../ui/job";
import { TableCard } from "../../ui/Table";
import type { Labelling } from "../../wasm/netsimile";
import { Answer, DistanceLink, Empty, Facts, GraphLink, GroupName } from "../parts";
import { type Comparison, CoverageNote } from "./comparison";
import { Suggestions } from "./Hints";
import { Sweep } from "./Sweep";

const MOST_CONFUSION_GROUPS = 30;

const truthOf = ({ source, group }: ReadyEntry): string | undefined =>
  source.kind === "recipe" && !group ? source.truth : undefined;

/** Among the unseen graphs whose model is known, the share that is labelled with it. */
function shareRight(list: ReadyEntry[], { labels }: Labelling): number {
  const right = list.filter(
    (entry, index) => truthOf(entry) && truthOf(entry) === groups.value[labels[index]?.group ?? -1],
  );
  return right.length / list.filter(truthOf).length;
}

function Experiment({
  list,
  labelling,
  label,
}: {
  list: ReadyEntry[];
  labelling: Labelling;
  label: string;
}): JSX.Element {
  const rival = { ...choice(), method: choice().method === "eig" ? "canberra" : "eig" };
  const job = useJob(["rivalLabel", keyOfAll(list), rival, groupsKey.value], async (task) =>
    engine(task).label(await collect(list, rival, task), comparedGroups.peek()),
  );
  return (
    <Card
      wide
      title={`Right on the ${figure(list.filter(truthOf).length)} unseen graphs`}
      note="The paper reports 100% for NetSimile and 72% for eigenvalues."
    >
      <Facts
        facts={[
          [label, percent(shareRight(list, labelling))],
          [methodOf(rival).label, job.value ? percent(shareRight(list, job.value)) : "…"],
        ]}
      />
      <Await job={job} doing="Labelling by the other method">
        {() => null}
      </Await>
    </Card>
  );
}

function Confusion({
  labelling: { confusion, accuracy, majorityBaseline, correct, references },
}: {
  labelling: Labelling;
}): JSX.Element {
  const present = [...new Set(confusion.flatMap((cell) => [cell.group, cell.label]))]
    .sort((a, b) => a - b)
    .slice(0, MOST_CONFUSION_GROUPS);
  const counts = new Map(confusion.map((cell) => [`${cell.group} ${cell.label}`, cell.count]));
  const countOf = (group: number, label: number): number => counts.get(`${group} ${label}`) ?? 0;
  return (
    <TableCard
      label="How well it labels"
      note={`Each reference is labelled by the others: ${figure(correct)} of ${figure(references)} come out right. Rows are true groups, and columns the labels given.${present.length === MOST_CONFUSION_GROUPS ? ` The table has the first ${MOST_CONFUSION_GROUPS} groups.` : ""}`}
      rows={present}
      columns={[
        {
          label: "Group",
          value: (group) => groups.value[group],
          show: (group) => <GroupName group={groups.value[group]} />,
        },
        ...present.map((label) => ({
          label: groups.value[label] ?? "",
          value: (group: number) => countOf(group, label),
          show: (group: number) =>
            group === label ? <strong>{figure(countOf(group, label))}</strong> : figure(countOf(group, label)),
        })),
      ]}
    >
      <Facts
        facts={[
          ["Leave-one-out accuracy", percent(accuracy)],
          ["Always naming the largest group", percent(majorityBaseline)],
        ]}
      />
    </TableCard>
  );
}

function Labels({ list, labelling }: { list: ReadyEntry[]; labelling: Labelling }): JSX.Element {
  const all = list.map((entry, index) => ({ entry, label: labelling.labels[index] }));
  const unseen = all.filter(({ entry }) => !entry.group);
  type Row = (typeof all)[number];
  const nameOf = ({ label }: Row): string | undefined => groups.value[label?.group ?? -1];
  const nearest = ({ label }: Row): ReadyEntry | undefined => list[label?.nearest.graph ?? -1];
  const sure = unseen.filter(({ label }) => label && !label.likeNone);
  return (
    <TableCard
      wide
      label={unseen.length ? "Labels" : "Each graph, labelled by the others"}
      note="The margin is how much farther the nearest graph of another group is. “Like none” marks a graph that is farther from its nearest than that group’s members are from each other."
      rows={unseen.length ? unseen : all}
      columns={[
        { label: "Graph", value: ({ entry }) => entry.name, show: ({ entry }) => <GraphLink entry={entry} swatch /> },
        { label: "Label", text: true, value: nameOf, show: (row) => <GroupName group={nameOf(row)} /> },
        {
          label: "Remark",
          value: (row) =>
            row.label?.likeNone
              ? "like none"
              : (row.entry.group ?? truthOf(row.entry) ?? nameOf(row)) === nameOf(row)
                ? ""
                : `is really ${row.entry.group ?? truthOf(row.entry)}`,
        },
        { label: "Nearest reference", text: true, value: (row) => nearest(row)?.name },
        {
          label: "Distance",
          value: ({ label }) => label?.nearest.distance,
          show: (row) => (
            <DistanceLink a={row.entry} b={nearest(row) ?? row.entry} distance={row.label?.nearest.distance} />
          ),
        },
        { label: "Margin", value: ({ label }) => label?.margin },
      ]}
    >
      {sure.length > 0 && (
        <div class="row">
          <button
            type="button"
            onClick={() =>
              undoable(
                `Put ${counted(sure.length, "graph")} in groups by label.`,
                edits(
                  sure.map((row) => row.entry),
                  "group",
                  (_, index) => nameOf(sure[index] as Row),
                ),
              )
            }
          >
            Make {counted(sure.length, "label")} into groups
          </button>
        </div>
      )}
    </TableCard>
  );
}

export function Label({ list, graphs }: Comparison): JSX.Element {
  const numbers = comparedGroups.value;
  const kinds = new Set(numbers.filter((group) => group >= 0)).size;
  const labelling = useJob(["label", graphs.key, kinds ? groupsKey.value : undefined], (task) =>
    engine(task).label(graphs, numbers),
  );
  const test = useJob(["permanova", graphs.key, kinds > 1 ? groupsKey.value : undefined], (task) =>
    engine(task).permanova(graphs, numbers),
  );
  if (!kinds) {
    return (
      <Empty title="Give some graphs a group" example="labeler">
        Graphs with a group are the references, and the others take the label of their nearest. Drop one folder for each
        group, filter the list and choose “Group”, or make groups from the cut in Overview.
      </Empty>
    );
  }
  const unseen = numbers.filter((group) => group < 0).length;
  const result = labelling.value;
  const likeNone = result?.labels.filter((label) => label?.likeNone).length ?? 0;
  const verdict =
    test.value &&
    `${test.value.p < SIGNIFICANT ? "The groups differ" : "No difference between the groups is shown"}: they explain ${percent(test.value.rSquared)} of the variance (${pPhrase(test.value.p)}).`;
  const labelled =
    result &&
    `${counted(result.labels.filter((label, index) => label && numbers[index] === -1).length, "graph")} labelled from ${counted(result.references, "reference")}${likeNone ? `; ${counted(likeNone, "is", "are")} unusually far from any` : ""}.`;
  const accuracy =
    result?.accuracy === undefined
      ? ""
      : `Leaving one out, ${percent(result.accuracy)} of the references get their own group, against ${percent(result.majorityBaseline)} by always naming the largest.`;
  const experiment =
    result && list.some(truthOf)
      ? `${percent(shareRight(list, result))} of the unseen graphs get the name of the model that made them.`
      : undefined;
  const weighted = list.filter(isWhole).filter((entry) => entry.traits.weighted);
  return (
    <>
      <Answer more={accuracy}>{experiment ?? (unseen ? labelled : verdict) ?? "Do the groups differ?"}</Answer>
      <Suggestions list={list} />
      <div class="cards">
        {result && list.some(truthOf) && (
          <Experiment list={list} labelling={result} label={methodOf(graphs.choice).label} />
        )}
        <Card title="Do the groups differ?">
          {kinds < 2 ? (
            <p>The test needs two groups.</p>
          ) : (
            <Await job={test} doing="Shuffling the groups">
              {(value) => (
                <>
                  <Facts
                    facts={[
                      ["Variance explained (R²)", figure(value.rSquared)],
                      ["p-value", pValue(value.p)],
                    ]}
                  />
                  <p>{value.sentence}</p>
                  <p class="note">
                    PERMANOVA shuffles the groups to see how often chance separates them this well. It also responds to
                    groups of unequal spread, and means nothing for groups that were made from these same distances.
                  </p>
                  <CoverageNote list={list} choice={graphs.choice} coverage={value.coverage} of="the test" />
                </>
              )}
            </Await>
          )}
        </Card>
        <Await job={labelling} doing="Labelling">
          {(value) => (
            <>
              <Confusion labelling={value} />
              <Labels list={list} labelling={value} />
            </>
          )}
        </Await>
        {kinds > 1 && weighted.length === list.length && (
          <Disclosure title="Does it hold at other densities?">
            <Sweep list={weighted} groups={numbers} />
          </Disclosure>
        )}
      </div>
    </>
  );
}
