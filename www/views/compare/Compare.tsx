// All the graphs against each other.
import type { JSX } from "preact";
import { counted } from "../../format";
import { downloadSignatures } from "../../share/files";
import { compared, workingCount } from "../../state/entries";
import { href } from "../../state/route";
import { choice } from "../../state/selection";
import { currentTab, type Option, Tabs } from "../../ui/controls";
import { Await, WorkButton } from "../../ui/job";
import { Empty } from "../parts";
import { type Comparison, useComparison } from "./comparison";
import { Problems } from "./Hints";
import { Label } from "./Label";
import { MethodSelect } from "./MethodSelect";
import { Methods } from "./Methods";
import { Overview } from "./Overview";
import { Pair } from "./Pair";
import { Signatures } from "./Signatures";
import { Timeline } from "./Timeline";

const TABS: Option<"overview" | "pair" | "timeline" | "label" | "methods">[] = [
  ["overview", "Overview"],
  ["pair", "Pair"],
  ["timeline", "Timeline"],
  ["label", "Label"],
  ["methods", "Methods"],
];

function OfAll({ view: View }: { view: (comparison: Comparison) => JSX.Element }): JSX.Element {
  const job = useComparison(compared.value, choice());
  return (
    <Await job={job} doing="Measuring each graph">
      {(comparison) => <View {...comparison} list={compared.value} />}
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
  function content(): JSX.Element {
    if (tab === "timeline") return <Timeline />;
    if (tab === "pair") return <Pair tooFew={<TooFew />} />;
    if (list.length < 2) return <TooFew />;
    return tab === "methods" ? <Methods /> : <OfAll view={tab === "label" ? Label : Overview} />;
  }
  return (
    <>
      <div class="toolbar">
        <Tabs label="Ways to compare" tabs={TABS} />
        <div class="controls">
          <MethodSelect value={choice()} />
          <WorkButton disabled={!list.length} work={(task) => downloadSignatures(compared.peek(), task)}>
            Download signatures
          </WorkButton>
        </div>
      </div>
      <Problems />
      <div class="stack">{content()}</div>
      {tab === "overview" && list.length > 0 && <Signatures list={list} />}
    </>
  );
}
