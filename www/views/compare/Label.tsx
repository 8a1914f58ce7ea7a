// Graphs with a group label those without, and a test says whether the groups differ at all.
import type { JSX } from "preact";
import { catalog, engine } from "../../engine";
import { counted, figure, percent, pValue } from "../../format";
import { edits } from "../../state/actions";
import { compare } from "../../state/descriptors";
import { groups, isWhole, type ReadyEntry } from "../../state/entries";
import { undoable } from "../../state/history";
import { choice, type DistanceSource, keyOfAll, keyOfGroups, keyOfSource } from "../../state/selection";
import { Card, Disclosure } from "../../ui/controls";
import { Await, CsvButton, useJob } from "../../ui/job";
import { TableCard } from "../../ui/Table";
import type { Labelling } from "../../wasm/netsimile";
import { Answer, DistanceLink, Empty, Facts, GraphLink, GroupName, Remarks } from "../parts";
import { type Comparison, labelOf } from "./comparison";
import { Suggestions } from "./Hints";
import { Sweep } from "./Sweep";

const MOST_CONFUSION_GROUPS = 30;

/** The model that made an unseen graph of the paper's experiment. */
const truthOf = ({ source, group }: ReadyEntry): string | undefined =>
  source.kind === "recipe" && !group ? source.truth : undefined;
const truthsOf = (list: ReadyEntry[]): string[] => list.map((entry) => truthOf(entry) ?? "");

function Experiment({
  list,
  source,
  shareRight,
}: {
  list: ReadyEntry[];
  source: DistanceSource;
  shareRight: number;
}): JSX.Element {
  const rival = choice(catalog.methods.find(({ id, rival }) => rival && id !== source.id)?.id ?? "");
  const job = useJob(["rivalLabel", keyOfAll(list), keyOfGroups(list), keyOfSource(rival)], async (task) =>
    engine(task).label(await compare(list, rival, task), truthsOf(list)),
  );
  return (
    <Card
      wide
      title={`Right on the ${figure(list.filter(truthOf).length)} unseen graphs`}
      note="The paper reports 100% for NetSimile and 72% for eigenvalues."
    >
      <Facts
        facts={[
          [labelOf(source), percent(shareRight)],
          [labelOf(rival), job.value ? percent(job.value.result[1]) : "…"],
        ]}
      />
      <Await job={job} doing="Labelling by the other method">
        {() => null}
      </Await>
    </Card>
  );
}

function Confusion({ labelling, csv }: { labelling: Labelling; csv: string }): JSX.Element {
  const { confusion, accuracy, majorityBaseline, correct, references } = labelling;
  const counts = new Map(
    confusion.map(({ group, label, count }) => [
      JSON.stringify([labelling.groups[group], labelling.groups[label]]),
      count,
    ]),
  );
  const countOf = (group: string, label: string): number => counts.get(JSON.stringify([group, label])) ?? 0;
  const present = groups.value.filter((group) => labelling.groups.includes(group)).slice(0, MOST_CONFUSION_GROUPS);
  return (
    <TableCard
      label="How well it labels"
      note={`Each reference is labelled by the others: ${figure(correct)} of ${figure(references)} come out right. Rows are true groups, and columns the labels given.${present.length === MOST_CONFUSION_GROUPS ? ` The table has the first ${MOST_CONFUSION_GROUPS} groups.` : ""}`}
      rows={present}
      csv={csv}
      columns={[
        { label: "Group", value: (group) => group, show: (group) => <GroupName group={group} /> },
        ...present.map((label) => ({
          label,
          value: (group: string) => countOf(group, label),
          show: (group: string) =>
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

function Labels({ list, labelling, csv }: { list: ReadyEntry[]; labelling: Labelling; csv: string }): JSX.Element {
  const all = list.map((entry, index) => ({ entry, label: labelling.labels[index] }));
  const unseen = all.filter(({ entry }) => !entry.group);
  type Row = (typeof all)[number];
  const nameOf = ({ label }: Row): string | undefined => labelling.groups[label?.group ?? -1];
  const nearest = ({ label }: Row): ReadyEntry | undefined => list[label?.nearest.graph ?? -1];
  const sure = unseen.filter(({ label }) => label && !label.likeNone);
  return (
    <TableCard
      wide
      label={unseen.length ? "Labels" : "Each graph, labelled by the others"}
      note="The margin is how much farther the nearest graph of another group is. “Like none” marks a graph that is farther from its nearest than that group’s members are from each other, and from the other groups."
      rows={unseen.length ? unseen : all}
      csv={csv}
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

export function Label({ list, source, graphs }: Comparison): JSX.Element {
  const key = new Set(list.flatMap((entry) => entry.group ?? [])).size > 1 ? graphs.key : undefined;
  const labelling = useJob(["label", key], (task) => engine(task).label(graphs, truthsOf(list)));
  const test = useJob(["permanova", key], (task) => engine(task).permanova(graphs));
  if (!key) {
    return (
      <Empty title="Put some graphs in two groups or more" example="labeler">
        Graphs with a group are the references, and the others take the label of their nearest. Drop one folder for each
        group, filter the list and choose “Group”, or make groups from the cut in Overview.
      </Empty>
    );
  }
  const shareRight = labelling.value?.result[1];
  const headline =
    shareRight === undefined
      ? (list.every((entry) => entry.group) ? test : labelling).value?.wording.headline
      : `${percent(shareRight)} of the unseen graphs get the name of the model that made them.`;
  const weighted = list.filter(isWhole).filter((entry) => entry.traits.weighted);
  return (
    <>
      <Answer more={labelling.value?.wording.detail}>{headline ?? "Do the groups differ?"}</Answer>
      <Suggestions list={list} />
      <div class="cards">
        {shareRight !== undefined && <Experiment {...{ list, source, shareRight }} />}
        <Card
          title="Do the groups differ?"
          actions={test.value && <CsvButton name="permanova" table={test.value.csv.main} />}
        >
          <Await job={test} doing="Shuffling the groups">
            {({ result, wording }) => (
              <>
                <Facts
                  facts={[
                    ["Variance explained (R²)", figure(result.rSquared)],
                    ["p-value", pValue(result.p)],
                  ]}
                />
                <p>{wording.detail}</p>
                <p class="note">
                  PERMANOVA shuffles the groups to see how often chance separates them this well. It also responds to
                  groups of unequal spread, and means nothing for groups that were made from these same distances.
                </p>
                <Remarks remarks={result.remarks} />
              </>
            )}
          </Await>
        </Card>
        <Await job={labelling} doing="Labelling">
          {({ result: [found], csv }) => (
            <>
              <Remarks remarks={found.remarks} />
              <Confusion labelling={found} csv={csv.confusion} />
              <Labels list={list} labelling={found} csv={csv.main} />
            </>
          )}
        </Await>
        {!("table" in source) && weighted.length === list.length && (
          <Disclosure title="Does it hold at other densities?">
            <Sweep list={weighted} choice={source} />
          </Disclosure>
        )}
      </div>
    </>
  );
}
