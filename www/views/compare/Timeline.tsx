// When a network changed: a series of graphs, or one graph cut into time windows.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { catalog, engine } from "../../engine";
import { compare } from "../../state/descriptors";
import { compared, isWhole, type ReadyEntry, type WholeEntry } from "../../state/entries";
import { adjust, go, numberParam, param } from "../../state/route";
import { choice, distanceSource, keyOfAll, keyOfSource, pairing, picking, selected } from "../../state/selection";
import { setSetting, setting } from "../../state/workspace";
import { NumberField, type Option, Select } from "../../ui/controls";
import { Await, type Job, useJob } from "../../ui/job";
import { orderByName } from "../../wasm/netsimile";
import { Answer, Empty, short } from "../parts";
import { Steps } from "./Steps";

const MOST_OFFERED = 100;

function OfFiles({ list }: { list: ReadyEntry[] }): JSX.Element {
  const saved = setting("order");
  const ordered = useMemo(() => {
    const places = new Map(saved?.map((id, place) => [id, place]));
    const byName = orderByName(list.map(({ name }) => name)).map((graph) => list[graph] as ReadyEntry);
    return byName.sort((a, b) => (places.get(a.id) ?? places.size) - (places.get(b.id) ?? places.size));
  }, [list, saved]);
  const job = useJob(["timeline", keyOfAll(ordered), keyOfSource(distanceSource())], async (task) =>
    engine(task).timeline(await compare(ordered, distanceSource(), task)),
  );
  function move(index: number, by: number): void {
    const ids = ordered.map((entry) => entry.id);
    setSetting("order", ids.toSpliced(index, 1).toSpliced(index + by, 0, ids[index] as string));
  }
  return (
    <>
      {!job.done && <Answer>When did it change?</Answer>}
      <Await job={job} doing="Comparing the snapshots">
        {(timeline) => (
          <Steps
            {...{ timeline, move }}
            across="snapshot"
            stepParams={(step) => pairing(ordered[step] as ReadyEntry, ordered[step + 1] as ReadyEntry)}
          />
        )}
      </Await>
      {saved && (
        <div class="row">
          <button type="button" onClick={() => setSetting("order", undefined)}>
            Order by name again
          </button>
        </div>
      )}
    </>
  );
}

function Width({ width, dated }: { width: number; dated: boolean }): JSX.Element {
  const [unit, , seconds] = (dated && catalog.timeUnits.find(([, , length]) => width % length === 0)) || [
    "seconds",
    "",
    1,
  ];
  const set = (value: number | undefined): void => adjust({ width: value ? String(value) : undefined });
  return (
    <>
      <NumberField label="Window" min={0} value={width / seconds} onChange={(count) => set(count && count * seconds)} />
      {dated && (
        <Select
          label="Unit"
          value={unit}
          options={catalog.timeUnits.map(([name]) => [name, name])}
          onChange={(name) => set(catalog.timeUnits.find(([other]) => other === name)?.[2])}
        />
      )}
    </>
  );
}

/** The suggested width of a window, and whether the times are dates. */
export function useTimeAxis({ study: { graph }, report }: WholeEntry): Job<[number | undefined, boolean]> {
  return useJob(["timeAxis", graph.key], (task) => engine(task).timeAxis(graph, report?.dates));
}

function OfWindows({ entry, picker }: { entry: WholeEntry; picker: JSX.Element | false }): JSX.Element {
  const { graph, preparation } = entry.study;
  const [chosen, axis] = [choice(), useTimeAxis(entry)];
  const [suggested, dated = false] = axis.value ?? [];
  const width = numberParam("width") ?? suggested;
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
  const asSeries = list.length > 1 && (param("series") === "files" || "table" in distanceSource());
  const entry = asSeries
    ? undefined
    : (timed.find(({ id }) => id === selected.value?.id) ?? (list.length < 3 ? timed[0] : undefined));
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
  if (list.length > 1)
    return (
      <>
        {picker && <div class="controls">{picker}</div>}
        <OfFiles list={list} />
      </>
    );
  return (
    <Empty title="Add snapshots of one network" example="timeline">
      A timeline needs a series of files (day1, day2…), or one file with a time column. If yours has one that was not
      found, choose it under Graph, “How it was read”.
    </Empty>
  );
}
