// Graphs with a group label those without.
import type { JSX } from "preact";
import { catalog, engine } from "../../engine";
import { counted, figure, percent } from "../../format";
import { regroup } from "../../state/actions";
import { compare, factsOf, withFacts } from "../../state/descriptors";
import { columns, groupedBy, groups, type ReadyEntry } from "../../state/entries";
import { go } from "../../state/route";
import { choice, type DistanceSource, keyOfAll, keyOfGroups, keyOfSource } from "../../state/selection";
import { Card } from "../../ui/controls";
import { Await, useJob } from "../../ui/job";
import { TableCard } from "../../ui/Table";
import type { Labelling } from "../../wasm/netsimile";
import { Answer, DistanceLink, Empty, Facts, GraphLink, GroupName, Remarks } from "../parts";
import { ColumnSelect } from "./ColumnControls";
import { type Comparison, labelOf } from "./comparison";
import { designOf, hasGroups } from "./design";
import { Suggestions } from "./Hints";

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
    engine(task).label(await compare(list, rival, task), truthsOf(list), undefined),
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
  const { confusion, accuracy, majorityBaseline, sizeAccuracy, unit, correct, references } = labelling;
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
          [unit ? `Accuracy, leaving out each ${unit}` : "Leave-one-out accuracy", percent(accuracy)],
          ["By size alone", percent(sizeAccuracy)],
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
      {sure.length > 0 && groupedBy.value === undefined && (
        <div class="row">
          <button
            type="button"
            onClick={() =>
              regroup(
                `Put ${counted(sure.length, "graph")} in groups by label.`,
                sure.map((row) => row.entry),
                (_, index) => nameOf(sure[index] as Row),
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

export function Label({ list, source, graphs: all }: Comparison): JSX.Element {
  const { unit } = designOf();
  const graphs = withFacts(all, factsOf(list, [unit]));
  const doubt = groupedBy.value !== undefined && columns.value.taken(groupedBy.value).doubt;
  const key = hasGroups(list) && !doubt ? graphs.key : undefined;
  const labelling = useJob(["label", key, unit ?? null], (task) => engine(task).label(graphs, truthsOf(list), unit));
  if (doubt) return <Answer more={`${doubt}.`}>These graphs cannot be labelled yet.</Answer>;
  if (!key) {
    return (
      <Empty title="Put some graphs in two groups or more" example="labeler">
        Graphs with a group are the references, and the others take the label of their nearest. Drop one folder for each
        group or a table about the graphs, filter the list and choose “Group”, or make groups from the cut in Overview.
      </Empty>
    );
  }
  const shareRight = labelling.value?.result[1];
  const headline =
    shareRight === undefined
      ? labelling.value?.wording.headline
      : `${percent(shareRight)} of the unseen graphs get the name of the model that made them.`;
  return (
    <>
      <Answer more={labelling.value?.wording.detail}>{headline ?? "Which group is each graph of?"}</Answer>
      <Suggestions list={list} />
      {columns.value.names.length > 0 && (
        <div class="controls">
          <ColumnSelect
            label="Leave out together"
            none="One graph at a time"
            among={columns.value.names}
            value={unit}
            onChange={(unit) => go(undefined, { unit })}
          />
        </div>
      )}
      <div class="cards">
        {shareRight !== undefined && <Experiment {...{ list, source, shareRight }} />}
        <Await job={labelling} doing="Labelling">
          {({ result: [found], csv }) => (
            <>
              <Remarks remarks={found.remarks} />
              <Confusion labelling={found} csv={csv.confusion} />
              <Labels list={list} labelling={found} csv={csv.main} />
            </>
          )}
        </Await>
      </div>
    </>
  );
}
