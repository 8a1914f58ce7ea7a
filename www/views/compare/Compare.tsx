// All the graphs against each other.
import type { JSX } from "preact";
import { counted } from "../../format";
import { downloadSignatures } from "../../share/files";
import { readAsTable } from "../../state/adopting";
import { compared } from "../../state/compared";
import { entries, workingCount } from "../../state/entries";
import { complain } from "../../state/messages";
import { href } from "../../state/route";
import { distanceSource } from "../../state/selection";
import { currentTab, type Option, Tabs } from "../../ui/controls";
import { DownloadsOf } from "../../ui/download";
import { Await, onDemand, WorkButton } from "../../ui/job";
import { Empty, short } from "../parts";
import { ColumnControls } from "./ColumnControls";
import { type Comparison, labelOf, useComparison } from "./comparison";
import { Problems } from "./Hints";
import { SourceSelect } from "./MethodSelect";
import { Overview } from "./Overview";
import { Signatures } from "./Signatures";

const Pair = onDemand("the pair", async () => (await import("./Pair")).Pair);
const Timeline = onDemand("the timeline", async () => (await import("./Timeline")).Timeline);
const Groups = onDemand("the groups", async () => (await import("./groups/Groups")).Groups);
const Label = onDemand("the labels", async () => (await import("./Label")).Label);
const Methods = onDemand("the methods", async () => (await import("./Methods")).Methods);

const TABS: Option<"overview" | "pair" | "timeline" | "groups" | "label" | "methods">[] = [
  ["overview", "Overview"],
  ["pair", "Pair"],
  ["timeline", "Timeline"],
  ["groups", "Groups"],
  ["label", "Label"],
  ["methods", "Methods"],
];

function OfAll({
  view: View,
  grouped,
}: {
  view: (comparison: Comparison) => JSX.Element;
  grouped?: boolean;
}): JSX.Element {
  const [list, source] = [compared.value, distanceSource()];
  const job = useComparison(list, source, grouped);
  return (
    <Await job={job} doing="Measuring each graph">
      {(graphs) => <View {...{ list, source, graphs }} />}
    </Await>
  );
}

function TooFew(): JSX.Element {
  if (workingCount.value)
    return (
      <div class="empty">
        <h1>Loading {counted(workingCount.value, "graph")}…</h1>
        <p>Results appear as they finish.</p>
      </div>
    );
  const [only] = compared.value;
  return (
    <Empty title={only ? "Add another graph to compare with" : "Add two graphs to compare"} example="classics">
      Compare needs two graphs or more.{" "}
      {only?.study && (
        <>
          With this one you can <a href={href("graph")}>see its picture and features</a> or{" "}
          <a href={href("nodes")}>find its similar nodes</a>.{" "}
        </>
      )}
      {only?.item && only.report?.couldHold === "distances" && (
        <span class="offer">
          Or is this matrix a table of distances between graphs?
          <button type="button" onClick={() => only.item && readAsTable(only.item, "distances").catch(complain)}>
            Use it as distances
          </button>
        </span>
      )}
      {only?.traits?.timed && (
        <>
          Its edges have times. <a href={href("compare/timeline")}>See how it changed over time</a>.
        </>
      )}
    </Empty>
  );
}

export function Compare(): JSX.Element {
  const tab = currentTab(TABS);
  const list = compared.value;
  const described = list.filter((entry) => entry.summary);
  // Methods sets several side by side, and its titles name them.
  const method = tab === "methods" ? "" : short(labelOf(distanceSource()));
  function content(): JSX.Element {
    if (tab === "timeline") return <Timeline />;
    if (tab === "pair") return <Pair tooFew={<TooFew />} />;
    if (list.length < 2) return <TooFew />;
    if (tab === "groups") return <OfAll key="groups" view={Groups} grouped />;
    return tab === "methods" ? (
      <Methods />
    ) : tab === "label" ? (
      <OfAll key="label" view={Label} grouped />
    ) : (
      <OfAll view={Overview} />
    );
  }
  return (
    <>
      <div class="toolbar">
        <Tabs
          label="Ways to compare"
          tabs={TABS.filter(([id]) => id !== "groups" || id === tab || entries.value.length > 2)}
        />
        <div class="controls">
          <SourceSelect />
          <WorkButton disabled={!described.length} work={(task) => downloadSignatures(compared.peek(), task)}>
            Download signatures
          </WorkButton>
        </div>
      </div>
      <ColumnControls />
      <Problems />
      <DownloadsOf.Provider value={method}>
        <div class="stack">{content()}</div>
      </DownloadsOf.Provider>
      {tab === "overview" && described.length > 0 && <Signatures list={described} />}
    </>
  );
}
