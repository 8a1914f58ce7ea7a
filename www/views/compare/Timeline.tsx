// When a network changed: a series of graphs, or one graph cut into time windows.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { catalog, engine } from "../../engine";
import { listed } from "../../format";
import { compared } from "../../state/compared";
import { compare, factsOf } from "../../state/descriptors";
import { isWhole, type ReadyEntry, type WholeEntry } from "../../state/entries";
import { adjust, go, param } from "../../state/route";
import { choice, distanceSource, keyOfAll, keyOfSource, pairing, picking } from "../../state/selection";
import { setSetting, setting } from "../../state/workspace";
import { NumberField, type Option, Select } from "../../ui/controls";
import { Await, type Job, useJob } from "../../ui/job";
import { Answer, Empty, short } from "../parts";
import { ColumnSelect, offersColumns } from "./ColumnControls";
import { Steps } from "./Steps";
import { cutByTime, inOrder, orderColumn, timelineAlong } from "./series";

const MOST_OFFERED = 100;

function OfFiles({ list }: { list: ReadyEntry[] }): JSX.Element {
  const saved = setting("order");
  const { ordered, isSeries } = useMemo(() => inOrder(list), [list, saved]);
  const [ids, names] = [ordered.map((entry) => entry.id), ordered.map((entry) => entry.name)];
  const key = isSeries ? keyOfAll(ordered) : undefined;
  const job = useJob(["timeline", key, keyOfSource(distanceSource())], async (task) =>
    engine(task).timeline(await compare(ordered, distanceSource(), task), undefined),
  );
  if (!isSeries)
    return (
      <div class="empty">
        <h1>Are these graphs snapshots of one network over time?</h1>
        <p>
          Nothing shows that they are, and in an order that means nothing a timeline finds changes that never happened.
          They would be taken as {listed(names.map(short), 6)}; you can move them afterwards.
        </p>
        <div class="row">
          <button type="button" onClick={() => setSetting("order", ids)}>
            Treat them as a series
          </button>
        </div>
      </div>
    );
  const move = (index: number, by: number): void =>
    setSetting("order", ids.toSpliced(index, 1).toSpliced(index + by, 0, ids[index] as string));
  return (
    <>
      {!job.done && <Answer>When did it change?</Answer>}
      <Await job={job} doing="Comparing the snapshots">
        {(timeline) => (
          <Steps
            {...{ timeline, move }}
            list={list}
            across="snapshot"
            stepParams={(step) => pairing(ordered[step] as ReadyEntry, ordered[step + 1] as ReadyEntry)}
          />
        )}
      </Await>
      {saved && (
        <div class="row">
          <button type="button" onClick={() => setSetting("order", undefined)}>
            Forget this order
          </button>
        </div>
      )}
    </>
  );
}

function OfColumn({ list, column }: { list: ReadyEntry[]; column: string }): JSX.Element {
  const job = useJob(
    ["timelineAlong", keyOfAll(list), keyOfSource(distanceSource()), column, factsOf(list, [column]).key],
    (task) => timelineAlong(list, column, task),
  );
  return (
    <>
      {!job.done && <Answer>When did it change?</Answer>}
      <Await job={job} doing="Comparing the snapshots">
        {({ ordered, ...timeline }) => (
          <Steps
            {...{ timeline, list }}
            across={column}
            stepParams={(step) => pairing(ordered[step] as ReadyEntry, ordered[step + 1] as ReadyEntry)}
          />
        )}
      </Await>
    </>
  );
}

/** `width` is a number and the short name of a unit, each as it was given. Earlier links have seconds and no unit. */
function Width({ width, dated }: { width: string; dated: boolean }): JSX.Element {
  const [, digits = "", given] = /^(.*?)([a-z]*)$/.exec(width) ?? [];
  const fitting = !given && dated && catalog.timeUnits.find(([, , seconds]) => seconds && +digits % seconds === 0);
  const [count, unit] = fitting
    ? [+digits / (fitting[2] as number), fitting[1]]
    : [+digits, given || (dated ? "s" : "")];
  const set = (count: number | undefined, unit: string): void => adjust({ width: count ? count + unit : undefined });
  return (
    <>
      <NumberField label="Window" min={0} value={count} onChange={(typed) => set(typed, unit)} />
      {dated && (
        <Select
          label="Unit"
          value={unit}
          options={catalog.timeUnits.map(([name, short]) => [short, name])}
          onChange={(picked) => set(count, picked)}
        />
      )}
    </>
  );
}

/** The suggested width of a window, and whether the times are dates. */
export function useTimeAxis({ study: { graph }, report }: WholeEntry): Job<[string | undefined, boolean]> {
  return useJob(["timeAxis", graph.key], (task) => engine(task).timeAxis(graph, report?.dates));
}

function OfWindows({ entry, picker }: { entry: WholeEntry; picker: JSX.Element | false }): JSX.Element {
  const { graph, preparation } = entry.study;
  const [chosen, axis] = [choice(), useTimeAxis(entry)];
  const [suggested, dated = false] = axis.value ?? [];
  const width = param("width") ?? suggested;
  const job = useJob(["windows", entry.key, axis.value, width ?? null, chosen], (task) =>
    engine(task).timelineOfWindows(graph, width, dated, preparation, chosen),
  );
  return (
    <>
      <div class="controls">
        {picker}
        {width !== undefined && <Width width={width} dated={dated} />}
      </div>
      {!job.done && <Answer>When did {short(entry.name)} change?</Answer>}
      <Await job={job} doing="Cutting it into windows">
        {(timeline) => (
          <Steps
            timeline={timeline}
            list={[entry]}
            across={dated ? "window starting (UTC)" : "window"}
            stepParams={(step) => ({
              ...picking(entry),
              from: String(timeline.result.snapshots[step]?.window?.from),
              middle: String(timeline.result.snapshots[step]?.window?.to),
              to: String(timeline.result.snapshots[step + 1]?.window?.to),
            })}
          />
        )}
      </Await>
    </>
  );
}

export function Timeline(): JSX.Element {
  const list = compared.value;
  const timed = list.filter(isWhole).filter((entry) => entry.traits.timed);
  const entry = cutByTime();
  const options: Option<string>[] = [
    ...(list.length > 1 ? [["files", "All graphs, in order"] as Option<string>] : []),
    ...timed
      .filter((other, index) => index < MOST_OFFERED || other === entry)
      .map(({ id, name }): Option<string> => [id, `${short(name)}, cut by time`]),
  ];
  const pick = (id: string): void =>
    go(
      undefined,
      id === "files"
        ? { series: id }
        : {
            ...picking(timed.find((other) => other.id === id) as WholeEntry),
            series: undefined,
            table: undefined,
            width: undefined,
          },
    );
  const picker = options.length > 1 && (
    <Select label="Snapshots" value={entry?.id ?? "files"} options={options} onChange={pick} />
  );
  if (entry) return <OfWindows entry={entry} picker={picker} />;
  const column = orderColumn();
  const hasOrders = !!column || offersColumns();
  if (list.length > 1)
    return (
      <>
        {(picker || hasOrders) && (
          <div class="controls">
            {picker}
            {hasOrders && (
              <ColumnSelect
                label="Order by"
                none="Name"
                value={column}
                onChange={(order) => go(undefined, { order })}
              />
            )}
          </div>
        )}
        {column ? <OfColumn {...{ list, column }} /> : <OfFiles list={list} />}
      </>
    );
  return (
    <Empty title="Add snapshots of one network" example="timeline">
      A timeline needs a series of files (day1, day2…), or one file with a time column. If yours has one that was not
      found, choose it under Graph, “How it was read”.
    </Empty>
  );
}
