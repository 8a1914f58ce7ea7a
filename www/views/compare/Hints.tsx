// What the reader of a comparison should know about the graphs in it.
import { Fragment, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import { engine } from "../../engine";
import { NAMES } from "../../engine/protocol";
import { counted, figure, listed } from "../../format";
import { openDialog } from "../../shell/dialogs";
import { hasWarning } from "../../shell/GraphList";
import { dataset } from "../../state/descriptors";
import { compared, entries, isWhole, type ReadyEntry, workingCount } from "../../state/entries";
import { describe } from "../../state/messages";
import { href } from "../../state/route";
import { distanceSource, keyOfAll, picking } from "../../state/selection";
import { Term } from "../../ui/controls";
import { useJob } from "../../ui/job";
import { type Circumstances, stepTally, suggestions } from "../../wasm/netsimile";
import { short } from "../parts";
import { chooseMethod } from "./MethodSelect";

const NAMED_PROBLEMS = 3;
/** Nobody has asked whether the graphs share their nodes, so only a few small ones are looked at. */
const SAMPLE = 8;
const SAMPLE_RECORDS = 100_000;

export function Problems(): JSX.Element {
  const failed = entries.value.filter((entry) => entry.state === "failed");
  const doubtful = [...new Map(entries.value.filter(hasWarning).map((entry) => [entry.report, entry])).values()];
  const prepared = compared.value.filter((entry) => entry.summary?.steps.length).length;
  const steps = useMemo(
    () => stepTally(compared.value.flatMap((entry) => entry.summary?.steps ?? [])).map(([phrase]) => phrase),
    [compared.value],
  );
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

/** Undefined until it is known whether the graphs share their nodes. */
export function useCircumstances(list: ReadyEntry[]): Circumstances | undefined {
  const named = list.filter(
    (entry) => isWhole(entry) && entry.source.kind !== "recipe" && (entry.records ?? 0) <= SAMPLE_RECORDS,
  );
  const sample = named.filter((_, index) => index % Math.ceil(named.length / SAMPLE) === 0);
  const worthAsking = named.length >= 2 && named.length * 2 > list.length && !workingCount.value;
  const job = useJob(["sharedNames", worthAsking ? keyOfAll(sample) : undefined], async (task) =>
    engine(task).sharesNames(await dataset(sample, [NAMES], task)),
  );
  const known = useMemo(() => {
    const sizes = list.flatMap((entry) => entry.summary?.nodes ?? []).sort((a, b) => a - b);
    const traits = [...new Map(list.map(({ traits }) => [JSON.stringify(traits), traits])).values()];
    return { fewestNodes: sizes[0] ?? 1, mostNodes: sizes.at(-1) ?? 1, traits };
  }, [list]);
  return worthAsking && !job.done && !job.error ? undefined : { ...known, shareNames: !!job.value };
}

/** Says what the method does not see, and offers another where the graphs call for it. */
export function Suggestions({ list }: { list: ReadyEntry[] }): JSX.Element | null {
  const [source, graphs] = [distanceSource(), useCircumstances(list)];
  if ("table" in source || !graphs) return null;
  const found = suggestions(source, graphs);
  return (
    <>
      {found.map(({ occasion, sizeRatio, unseen, offers }) => (
        <p key={occasion} class="callout">
          {unseen && `${unseen} `}
          {occasion === "unequalSizes" && (
            <>
              These graphs differ {figure(sizeRatio)}-fold in size, and{" "}
              <Term lesson="limits">size alone moves this distance</Term>.
            </>
          )}
          {occasion === "sharedNames" &&
            "These graphs share most of their node names. If the names stand for the same things, you can ask “the same links?” as well as “the same kind of network?”"}
          {offers.map(([id, label]) => (
            <Fragment key={id}>
              {" "}
              <button type="button" onClick={() => chooseMethod(id)}>
                {label}
              </button>
            </Fragment>
          ))}
        </p>
      ))}
    </>
  );
}
