// The list of graphs that stands beside every working view.
import { Component, type JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { counted, figure } from "../format";
import { cancel, remove } from "../state/actions";
import { type Entry, entries, workingCount } from "../state/entries";
import { progress } from "../state/progress";
import { go, param } from "../state/route";
import { picking, selected } from "../state/selection";
import { once } from "../ui/controls";
import { colorOfGroup } from "../ui/groupColor";
import { theme } from "../ui/theme";
import { stepPhrases } from "../wasm/netsimile";
import { chooseFiles, openDialog } from "./dialogs";
import { PassedOver } from "./PassedOver";
import { Tables } from "./Tables";

const ROW_HEIGHT = 52;
/** A longer list holds only the rows near the view. */
const ALL_UP_TO = 1200;
const ROWS_PER_TASK = 150;
const WINDOW = 60;

export function hasWarning(entry: Entry): boolean {
  return !!entry.report?.notices.some((notice) => notice.level === "warning");
}

function Progress({ id, sourceId, name }: { id: string; sourceId: string; name: string }): JSX.Element {
  return (
    <progress aria-label={`Loading ${name}`} value={progress.value.get(sourceId) ?? progress.value.get(id) ?? 0} />
  );
}

function detailOf({ error, summary, group, signatureOnly, rowOf }: Entry): string | undefined {
  if (rowOf) return ["distances only", group].filter(Boolean).join(" · ");
  if (!summary) return error;
  const remark = summary.cutByDefault
    ? "cut to the strongest"
    : summary.steps.length
      ? "prepared"
      : signatureOnly
        ? "signature only"
        : undefined;
  return [counted(summary.nodes, "node"), counted(summary.edges, "edge"), remark, group].filter(Boolean).join(" · ");
}

type RowProps = { entry: Entry; color: string; picked: boolean; top: number };

class Row extends Component<RowProps> {
  override shouldComponentUpdate(next: RowProps): boolean {
    const look = ({ entry, color, picked, top }: RowProps): unknown[] => [
      entry.name,
      entry.group,
      entry.summary,
      entry.error,
      entry.report,
      entry.key,
      color,
      picked,
      top,
    ];
    const now = look(this.props);
    return look(next).some((value, index) => value !== now[index]);
  }

  render({ entry, color, picked, top }: RowProps): JSX.Element {
    const { name, state, summary } = entry;
    const needsLook = state === "failed" || hasWarning(entry);
    const detail = detailOf(entry);
    return (
      <li
        style={{ top: `${top}px` }}
        data-graph={name}
        data-state={state}
        data-nodes={summary?.nodes}
        data-edges={summary?.edges}
      >
        <button
          type="button"
          class="pick"
          aria-current={picked}
          title={[name, detail, ...(summary?.steps.length ? stepPhrases(summary.steps) : [])].join("\n")}
          onClick={() => go(state === "failed" ? "graph" : undefined, picking(entry))}
        >
          <span class="name">
            <span class="swatch" style={{ background: color }} />
            {name}
          </span>
          {state === "working" ? (
            <Progress id={entry.id} sourceId={entry.sourceId} name={name} />
          ) : (
            <span class="detail">{detail}</span>
          )}
        </button>
        {needsLook && (
          <button
            type="button"
            class="why"
            aria-label={`Why? ${name}`}
            onClick={() => go("graph/reading", picking(entry))}
          >
            ⚠ Why?
          </button>
        )}
        <button
          type="button"
          class="quiet"
          aria-label={`${state === "working" ? "Cancel" : "Remove"} ${name}`}
          onClick={once(() => (state === "working" ? cancel : remove)([this.props.entry]))}
        >
          ✕
        </button>
      </li>
    );
  }
}

function Rows({ list }: { list: Entry[] }): JSX.Element {
  const [scrolled, setScrolled] = useState(0);
  const [built, setBuilt] = useState(ROWS_PER_TASK);
  const whole = list.length <= ALL_UP_TO;
  useEffect(() => {
    if (whole && built < list.length) setBuilt(built + ROWS_PER_TASK);
    else if (built > list.length + ROWS_PER_TASK) setBuilt(list.length + 1);
  }, [whole, built, list.length]);
  const box = useRef<HTMLDivElement>(null);
  const named = list.findIndex((entry) => entry.id === param("graph"));
  // The graph that is picked comes into view. It may be far from the rows that exist, so it is found by its place.
  useEffect(() => {
    const rows = box.current;
    if (!rows || named < 0) return;
    const top = named * ROW_HEIGHT;
    rows.scrollTop = Math.min(top, Math.max(rows.scrollTop, top + ROW_HEIGHT - rows.clientHeight));
  }, [list[named]?.id]);
  const first = whole ? 0 : Math.max(0, Math.min(scrolled - WINDOW / 4, list.length - WINDOW));
  const [colors, picked] = [theme.value, selected.value?.id];
  return (
    <div
      class="rows"
      ref={box}
      onScroll={(event) => whole || setScrolled(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <ul style={{ height: `${list.length * ROW_HEIGHT}px` }}>
        {list.slice(first, first + (whole ? built : WINDOW)).map((entry, index) => (
          <Row
            key={entry.id}
            entry={entry}
            color={colorOfGroup(colors, entry.group)}
            picked={entry.id === picked}
            top={(first + index) * ROW_HEIGHT}
          />
        ))}
      </ul>
    </div>
  );
}

export function GraphList(): JSX.Element {
  const [filter, setFilter] = useState("");
  const [open, setOpen] = useState(false);
  const all = entries.value;
  const wanted = filter.trim().toLowerCase();
  const list = wanted
    ? all.filter((entry) =>
        [entry.name, entry.group, ...(entry.cells?.values() ?? [])].join("\n").toLowerCase().includes(wanted),
      )
    : all;
  // A filter does not hide a graph that has just been picked elsewhere.
  const named = param("graph");
  useEffect(() => {
    if (named && !list.some((entry) => entry.id === named)) setFilter("");
  }, [named]);
  const which = wanted ? figure(list.length) : "all";
  return (
    <aside class={open ? "graphs open" : "graphs"} aria-label="Graphs">
      <button type="button" class="skip" onClick={() => document.querySelector("main")?.focus()}>
        Skip the list
      </button>
      <div class="heading">
        <h2>{counted(all.length, "graph")}</h2>
        <button type="button" class="narrow-only" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Hide list" : "Show list"}
        </button>
        <button type="button" class="primary" onClick={() => chooseFiles("files")}>
          Add files
        </button>
      </div>
      <div class="tools">
        <button type="button" onClick={() => chooseFiles("folder")}>
          Folder
        </button>
        <button type="button" onClick={() => openDialog({ name: "paste" })}>
          Paste
        </button>
        <button type="button" onClick={() => openDialog({ name: "make" })}>
          Make
        </button>
        <button type="button" onClick={() => openDialog({ name: "examples" })}>
          Examples
        </button>
      </div>
      {(all.length > 5 || filter) && (
        <input
          type="search"
          aria-label="Filter by name or group"
          placeholder="Filter by name or group"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      {(workingCount.value > 1 || all.some((entry) => entry.item?.id === "rest" && entry.item.awaits)) && (
        <p class="loading">
          {figure(workingCount.value)} to go{" "}
          <button type="button" class="quiet" onClick={() => cancel(all.filter((entry) => entry.state === "working"))}>
            Stop loading
          </button>
        </p>
      )}
      <Rows list={list} />
      <Tables />
      <PassedOver />
      <div class="tools">
        <button type="button" disabled={!list.length} onClick={() => openDialog({ name: "group", list })}>
          Group {which}
        </button>
        <button type="button" onClick={() => openDialog({ name: "prepare" })}>
          Prepare
        </button>
        <button
          type="button"
          disabled={!list.length}
          onClick={once(() => {
            remove(list);
            setFilter("");
          })}
        >
          Remove {which}
        </button>
      </div>
    </aside>
  );
}
