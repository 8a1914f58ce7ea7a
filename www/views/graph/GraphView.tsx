// One graph: its picture and features, the model that fits it, and how it was read.
import type { JSX } from "preact";
import { catalog, engine } from "../../engine";
import { SIGNATURE } from "../../engine/protocol";
import { CLASSICS } from "../../examples";
import { counted, figure } from "../../format";
import { openDialog } from "../../shell/dialogs";
import { hasWarning } from "../../shell/GraphList";
import { edit } from "../../state/actions";
import { attributesFor } from "../../state/descriptors";
import { type Entry, groups, isWhole, resultOf, type WholeEntry } from "../../state/entries";
import { href } from "../../state/route";
import { selected } from "../../state/selection";
import { currentTab, type Option, Tabs, TextField } from "../../ui/controls";
import { download } from "../../ui/download";
import { WorkButton } from "../../ui/job";
import { Answer, NotWhole, PreparedNote, short } from "../parts";
import { Features } from "./Features";
import { ModelFit } from "./ModelFit";
import { Reading } from "./Reading";

const TABS: Option<"features" | "fit" | "reading">[] = [
  ["features", "Picture and features"],
  ["fit", "Which model fits?"],
  ["reading", "How it was read"],
];

function Size({ entry }: { entry: WholeEntry }): JSX.Element {
  const { nodes, edges, triangles } = entry.summary;
  const term = (column: string): string =>
    figure(resultOf(entry, SIGNATURE)?.descriptor?.[catalog.signatureColumns.indexOf(column)]);
  const credit = entry.source.kind === "files" && CLASSICS[entry.source.example ?? ""]?.credit;
  const more = `A node has ${term("degree_mean")} neighbors on average, and the mean clustering is ${term("clustering_mean")}.${credit ? ` Data: ${credit}.` : ""}`;
  return (
    <Answer more={more}>
      {short(entry.name)} has {counted(nodes, "node")}, {counted(edges, "edge")} and {counted(triangles, "triangle")}.
    </Answer>
  );
}

function Naming({ entry }: { entry: Entry }): JSX.Element {
  const { study } = entry;
  return (
    <div class="controls">
      <TextField label="Name" value={entry.name} onChange={(name) => edit([entry], "name", name || undefined)} />
      <TextField
        label="Group"
        placeholder="None"
        value={entry.ownGroup ?? ""}
        suggestions={groups.value}
        onChange={(group) => edit([entry], "group", group)}
      />
      {study && (
        <div class="row">
          <button type="button" onClick={() => openDialog({ name: "prepare", only: entry })}>
            Prepare this graph
          </button>
          <WorkButton work={async (task) => download(entry.name, "edges", await engine(task).edgeList(study))}>
            Download edge list
          </WorkButton>
          <WorkButton
            work={async (task) =>
              download(entry.name, "graphml", await engine(task).graphml(study, attributesFor(study)))
            }
          >
            Download GraphML
          </WorkButton>
        </div>
      )}
    </div>
  );
}

export function GraphView(): JSX.Element {
  const entry = selected.value as Entry;
  const tab = currentTab(TABS);
  if (!isWhole(entry)) {
    return (
      <>
        <NotWhole entry={entry} />
        {entry.signatureOnly || entry.rowOf ? (
          <Naming key={entry.id} entry={entry} />
        ) : (
          entry.source.kind === "files" && entry.error && <Reading entry={entry} />
        )}
      </>
    );
  }
  return (
    <>
      <Tabs label="About this graph" tabs={TABS} />
      {tab !== "fit" && <Size entry={entry} />}
      {tab === "features" && <Naming key={entry.id} entry={entry} />}
      <PreparedNote entry={entry} />
      {hasWarning(entry) && tab !== "reading" && (
        <p class="callout warning">
          The reading of this file is in doubt. <a href={href("graph/reading")}>See how it was read</a>
        </p>
      )}
      {tab === "features" && <Features key={entry.key} entry={entry} />}
      {tab === "fit" && <ModelFit entry={entry} />}
      {tab === "reading" && <Reading entry={entry} />}
    </>
  );
}
