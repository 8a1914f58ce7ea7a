// What the reader of a comparison should know about the graphs in it.
import { Fragment, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import { counted, figure, listed } from "../../format";
import { openDialog } from "../../shell/dialogs";
import { hasWarning } from "../../shell/GraphList";
import { compared } from "../../state/compared";
import { entries, type ReadyEntry } from "../../state/entries";
import { describe } from "../../state/messages";
import { href } from "../../state/route";
import { distanceSource, methodOf, picking } from "../../state/selection";
import { Term } from "../../ui/controls";
import { stepTally, suggestions } from "../../wasm/netsimile";
import { short } from "../parts";
import { useCircumstances } from "./circumstances";
import { chooseMethod } from "./MethodSelect";

const NAMED_PROBLEMS = 3;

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

/** Says what the method does not see, and offers another where the graphs call for it. */
export function Suggestions({ list, testsSize }: { list: ReadyEntry[]; testsSize?: boolean }): JSX.Element | null {
  const [source, graphs] = [distanceSource(), useCircumstances(list).value];
  if ("table" in source || !graphs) return null;
  const found = suggestions(source, graphs).filter(({ occasion }) => !testsSize || occasion !== "unequalSizes");
  return (
    <>
      {found.map(({ occasion, sizeRatio, unseen, offers }) => (
        <p key={occasion} class="callout">
          {unseen && `${unseen} `}
          {occasion === "unequalSizes" && (
            <>
              These graphs differ {figure(sizeRatio)}-fold in size, and{" "}
              <Term lesson="limits">
                {methodOf(source).sees.size
                  ? "size alone moves this distance"
                  : "that can still move this distance, through their density"}
              </Term>
              .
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
