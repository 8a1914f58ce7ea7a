// When a network changed: a series of graphs, or one graph cut into time windows.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { engine } from "../../engine";
import { collectionOf } from "../../engine/refs";
import { compared, isWhole, naturalOrder, type ReadyEntry, type WholeEntry } from "../../state/entries";
import { adjust, go, numberParam, param } from "../../state/route";
import { choice, keyOfAll, pairing, picking, selected } from "../../state/selection";
import { collect, methodOf } from "../../state/vectors";
import { setSetting, setting } from "../../state/workspace";
import { NumberField, type Option, Select } from "../../ui/controls";
import { Await, useJob } from "../../ui/job";
import { Answer, Empty, short } from "../parts";
import { type Snapshot, Steps } from "./Steps";
import { hasDates, UNITS, windowName } from "./times";

const MOST_OFFERED = 100;

function OfFiles({ list }: { list: ReadyEntry[] }): JSX.Element {
  const saved = setting<string[]>("order");
  const ordered = useMemo(() => {
    const places = new Map(saved?.map((id, place) => [id, place]));
    return list.toSorted(
      (a, b) => (places.get(a.id) ?? places.size) - (places.get(b.id) ?? places.size) || naturalOrder(a.name, b.name),
    );
  }, [list, saved]);
  const job = useJob(["timeline", keyOfAll(ordered), choice()], async (task) =>
    engine(task).timeline(await collect(ordered, choice(), task), new Uint8Array()),
  );
  const snapshots = ordered.map(({ name, summary }): Snapshot => ({ name, summary }));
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
            {...{ snapshots, timeline, move }}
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
  const [unit, seconds] = (dated && UNITS.find(([, length]) => width % length === 0)) || ["seconds", 1];
  const set = (value: number | undefined): void => adjust({ width: value ? String(value) : undefined });
  return (
    <>
      <NumberField label="Window" min={0} value={width / seconds} onChange={(count) => set(count && count * seconds)} />
      {dated && (
        <Select
          label="Unit"
          value={unit}
          options={UNITS.map(([name]) => [name, name])}
          onChange={(name) => set(UNITS.find(([other]) => other === name)?.[1])}
        />
      )}
    </>
  );
}

function OfWindows({ entry, picker }: { entry: WholeEntry; picker: JSX.Element | false }): JSX.Element {
  const { graph, preparation } = entry.study;
  const chosen = choice();
  const suggested = useJob(["width", graph.key], (task) => engine(task).suggestedWidth(graph));
  const width = numberParam("width") ?? (suggested.done ? (suggested.value ?? 1) : undefined);
  const job = useJob(["windows", entry.key, width, chosen], async (task) => {
    const windows = await engine(task).snapshots(graph, width ?? 1, preparation, methodOf(chosen).embedding);
    const graphs = collectionOf(
      chosen,
      windows.map((window) => window.measured?.vector ?? []),
    );
    const timeline = await engine(task).timeline(
      graphs,
      Uint8Array.from(windows, (window) => Number(window.partial)),
    );
    return { timeline, windows: windows.map(({ measured: _, ...window }) => window) };
  });
  const dated = hasDates(entry, job.value?.windows[0]?.from ?? 1e9);
  return (
    <>
      <div class="controls">
        {picker}
        {width !== undefined && <Width width={width} dated={dated} />}
      </div>
      {!job.done && <Answer>When did {short(entry.name)} change?</Answer>}
      <Await job={job} doing="Cutting it into windows">
        {({ timeline, windows }) => (
          <Steps
            timeline={timeline}
            snapshots={windows.map(({ from, to, partial, summary }) => ({
              name: windowName(entry, from, width ?? to - from),
              partial,
              summary,
            }))}
            across={dated ? "window starting (UTC)" : "window"}
            stepParams={(step) => ({
              ...picking(entry),
              from: String(windows[step]?.from),
              middle: String(windows[step]?.to),
              to: String(windows[step + 1]?.to),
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
  const asSeries = list.length > 1 && param("series") === "files";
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
        : { ...picking(timed.find((other) => other.id === id) as WholeEntry), series: undefined, width: undefined },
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
