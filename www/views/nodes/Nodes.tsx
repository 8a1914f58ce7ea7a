// Which nodes of one graph are alike, and why.
import type { JSX } from "preact";
import { catalog, engine, sharesOf, type Task, timed, together } from "../../engine";
import { CORES } from "../../engine/pool";
import { mostCopies } from "../../engine/protocol";
import { isLarge } from "../../engine/refs";
import { type Entry, isWhole } from "../../state/entries";
import { adjust, go, param } from "../../state/route";
import { selected } from "../../state/selection";
import { Check, NumberField, Select, Tabs } from "../../ui/controls";
import { download } from "../../ui/download";
import { Await, useJob, useLatest, WorkButton } from "../../ui/job";
import { NodeSearch } from "../../ui/Search";
import type { Share } from "../../wasm/netsimile";
import { NotWhole, PreparedNote, short } from "../parts";
import { NodePair } from "./NodePair";
import { OneNode } from "./OneNode";
import { DIRECTIONS, type Question, questionOf, TABS, titled } from "./question";
import { SameRole } from "./SameRole";
import { WholeGraph } from "./WholeGraph";

/** Each worker holds its own copy of the graph and its vectors. */
const BYTES_PER_RECORD = 80;
const WORTH_SHARING_RECORDS = 20_000;

/** Up to here, a second worker gets its copy while the user reads the first results. */
const MOST_PREPARED_RECORDS = 3e6;

function sharesFor({ records = 0 }: Entry): Share[] {
  const of = records < WORTH_SHARING_RECORDS ? 1 : Math.max(1, Math.min(CORES, mostCopies(records * BYTES_PER_RECORD)));
  return sharesOf(of);
}

async function downloadTopMatches(question: Question, task: Task): Promise<void> {
  const { entry, space, filter, k } = question;
  const shares = sharesFor(entry);
  const found = await timed("top-k", () =>
    together(task, shares, (engine, share) => engine.topMatches(space, k, filter, share)),
  );
  download(
    titled(question, `${short(entry.name)} top matches`),
    "csv",
    await engine({ ...task, handOver: true }).topMatchesCsv(entry.study, found),
  );
}

const flag =
  (name: string) =>
  (on: boolean): void =>
    go(undefined, { [name]: on ? "1" : undefined });
const number =
  (name: string) =>
  (value: number | undefined): void =>
    adjust({ [name]: value?.toString() });

function Measuring({
  question: { entry, measure, direction, weighted, ownNeighbor, mayWeigh, mayOwn },
}: {
  question: Question;
}): JSX.Element {
  const { traits } = entry;
  return (
    <>
      <Select
        label="Measure"
        value={measure.id}
        options={catalog.measures.map(({ id, label }) => [id, label])}
        onChange={(id) => go(undefined, { measure: id, least: undefined })}
      />
      {traits.directedness !== "undirected" && (
        <Select
          label="Nodes are alike if they"
          value={direction}
          options={Object.entries(DIRECTIONS).map(([id, label]) => [
            id,
            id === "undirected" ? `${label} (undirected)` : label,
          ])}
          onChange={(id) => go(undefined, { direction: id })}
        />
      )}
      {traits.weighted && (
        <Check label="Use weights" checked={weighted} disabled={!mayWeigh} onChange={flag("weighted")} />
      )}
      {!traits.twoMode && (
        <Check
          label="Count a node as its own neighbor"
          checked={ownNeighbor}
          disabled={!mayOwn}
          onChange={flag("own")}
        />
      )}
    </>
  );
}

function Filters({ question: { tab, filter, k, minShared } }: { question: Question }): JSX.Element {
  return (
    <div class="controls">
      <NumberField label="Least score" placeholder="any" value={filter.minScore} onChange={number("least")} />
      <NumberField
        label="Least degree"
        placeholder="any"
        whole
        min={0}
        value={filter.minDegree}
        onChange={number("degree")}
      />
      {tab === "all" && (
        <NumberField label="Pairs share at least" whole min={0} value={minShared} onChange={number("shared")} />
      )}
      <Check label="Not yet linked (suggests links)" checked={!!filter.unlinked} onChange={flag("unlinked")} />
      {tab === "all" && (
        <NumberField label="Top matches to download" whole min={1} max={1000} value={k} onChange={number("k")} />
      )}
    </div>
  );
}

function Asking({ question }: { question: Question }): JSX.Element {
  const { entry, tab, space, measure, uncut } = question;
  const { study } = entry;
  const asked = param("node");
  // A node that this graph lacks, or none at all, gives way to the best-connected one.
  const node = useJob(["node", space.key, asked ?? null], async (task) => {
    const [known] = asked === undefined ? [] : await engine(task).knownNodes(study, [asked]);
    return (
      known ??
      (await engine(task).bestConnected(space, 0, 0, 1))[0] ??
      (await engine(task).searchNodes(study, "", 1))[0] ??
      ""
    );
  });
  const worthPreparing = !!useLatest(node) && isLarge(space) && (entry.records ?? 0) <= MOST_PREPARED_RECORDS;
  useJob(
    ["prepareHelpers", worthPreparing ? space.key : undefined],
    (task) => together(task, sharesFor(entry).slice(0, 2), (engine) => engine.bestConnected(space, 0, 0, 1)),
    false,
  );
  return (
    <>
      <div class="toolbar">
        <Tabs label="About its nodes" tabs={TABS} />
        {tab !== "role" && (
          <div class="row">
            <WorkButton work={(task) => downloadTopMatches(question, task)}>Download top matches</WorkButton>
          </div>
        )}
      </div>
      <div class="controls">
        {tab !== "all" && (
          <NodeSearch
            label="Node"
            study={study}
            value={node.value ?? asked ?? ""}
            onPick={(name) => go(undefined, { node: name })}
          />
        )}
        {tab !== "role" && <Measuring question={question} />}
      </div>
      {uncut && tab !== "role" ? (
        <p class="callout">
          This graph is nearly complete, so {measure.label} compares all of its weights, uncut. The picture shows the
          strongest of them.
        </p>
      ) : (
        <PreparedNote entry={entry} />
      )}
      {tab === "all" ? (
        <WholeGraph question={question} filters={<Filters question={question} />} />
      ) : (
        <Await job={node} doing="Indexing the graph">
          {(name) =>
            tab === "node" ? (
              <OneNode {...{ question, name }} filters={<Filters question={question} />} />
            ) : tab === "pair" ? (
              <NodePair {...{ question, name }} />
            ) : (
              <SameRole {...{ question, name }} />
            )
          }
        </Await>
      )}
    </>
  );
}

export function Nodes(): JSX.Element {
  const entry = selected.value as Entry;
  return isWhole(entry) ? <Asking key={entry.id} question={questionOf(entry)} /> : <NotWhole entry={entry} />;
}
