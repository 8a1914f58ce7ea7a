// What the reader of a comparison should know about the graphs in it.
import type { JSX } from "preact";
import { engine } from "../../engine";
import { joined } from "../../engine/refs";
import { counted, figure, listed, withoutTies } from "../../format";
import { openDialog } from "../../shell/dialogs";
import { hasWarning } from "../../shell/GraphList";
import { compared, entries, isWhole, type ReadyEntry, workingCount } from "../../state/entries";
import { describe } from "../../state/messages";
import { go, href } from "../../state/route";
import { choice, keyOfAll, picking } from "../../state/selection";
import { measuredOf, methodOf } from "../../state/vectors";
import { Term } from "../../ui/controls";
import { useJob } from "../../ui/job";
import { short } from "../parts";

const NAMED_PROBLEMS = 3;
/** Enough graphs to tell whether they are on the same nodes, and small enough to look at unasked. */
const SAMPLE = 8;
const SAMPLE_RECORDS = 100_000;

export function Problems(): JSX.Element {
  const failed = entries.value.filter((entry) => entry.state === "failed");
  const doubtful = [...new Map(entries.value.filter(hasWarning).map((entry) => [entry.report, entry])).values()];
  const steps = [...new Set(compared.value.flatMap((entry) => entry.summary.steps).map(withoutTies))];
  const prepared = compared.value.filter((entry) => entry.summary.steps.length).length;
  return (
    <>
      {failed.slice(0, NAMED_PROBLEMS).map((entry) => (
        <p key={entry.id} class="callout problem" role="alert">
          <a href={href("graph", picking(entry))}>{short(entry.name)}</a> is not compared. {describe(entry.error)}
        </p>
      ))}
      {failed.length > NAMED_PROBLEMS && (
        <p class="callout problem">{figure(failed.length - NAMED_PROBLEMS)} more gave no result; the list says why.</p>
      )}
      {doubtful[0] && (
        <p class="callout warning">
          The reading of{" "}
          {listed(
            doubtful.map((entry) => short(entry.name)),
            NAMED_PROBLEMS + 1,
          )}{" "}
          is in doubt. <a href={href("graph/reading", picking(doubtful[0]))}>See why</a>
        </p>
      )}
      {prepared > 0 && (
        <p class="callout">
          {prepared === compared.value.length && prepared > 1
            ? "All graphs are"
            : counted(prepared, "graph is", "graphs are")}{" "}
          prepared: {steps.slice(0, 5).join("; ")}.{" "}
          <button type="button" onClick={() => openDialog({ name: "prepare" })}>
            Change
          </button>
        </p>
      )}
    </>
  );
}

function useSharedNames(list: ReadyEntry[]): boolean {
  const named = list.filter(
    (entry) => isWhole(entry) && entry.source.kind !== "recipe" && (entry.records ?? 0) <= SAMPLE_RECORDS,
  );
  const sample = named.filter((_, index) => index % Math.ceil(named.length / SAMPLE) === 0);
  const worthAsking = named.length >= 2 && named.length * 2 > list.length && !workingCount.value;
  const job = useJob(["sharedNames", worthAsking ? keyOfAll(sample) : undefined], async (task) => {
    const { values, lengths } = joined((await measuredOf(sample, "names", task)).map((keys) => keys.vector));
    return engine(task).shareNames(values, lengths);
  });
  return !!job.value;
}

/** Offers another method where the graphs call for it. */
export function Suggestions({ list }: { list: ReadyEntry[] }): JSX.Element {
  const method = methodOf(choice());
  const sizes = list.map((entry) => entry.summary.nodes).sort((a, b) => a - b);
  const ratio = (sizes.at(-1) ?? 1) / (sizes[0] ?? 1);
  const sameNodes = useSharedNames(list);
  const offer = (id: string, label: string): JSX.Element => (
    <button type="button" onClick={() => go(undefined, { method: id, cut: undefined })}>
      {label}
    </button>
  );
  return (
    <>
      {ratio > 10 && method.embedding === "signature" && (
        <p class="callout">
          These graphs differ {figure(Math.round(ratio))}-fold in size, and{" "}
          <Term lesson="limits">size alone moves a signature</Term>. {offer("shape", "Use the shape distance")}
        </p>
      )}
      {sameNodes && !method.revealsEdges && (
        <p class="callout">
          These graphs share most of their node names. NetSimile asks “the same kind of network?”. If the names stand
          for the same things, you can also ask “the same links?” {offer("edges", "Compare edges")}{" "}
          {list.every((entry) => entry.traits?.weighted) && offer("weights", "Compare weights")}
        </p>
      )}
    </>
  );
}
