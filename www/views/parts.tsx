// Parts that several views share.
import { type ComponentChildren, Fragment, type JSX, toChildArray } from "preact";
import { useContext } from "preact/hooks";
import { addExample, EXAMPLES } from "../examples";
import { capitalized, figure } from "../format";
import { chooseFiles, openDialog } from "../shell/dialogs";
import { cancel, tryAgain } from "../state/actions";
import { type Entry, tables } from "../state/entries";
import { describe } from "../state/messages";
import { href } from "../state/route";
import { pairing, picking } from "../state/selection";
import { Swatch } from "../ui/controls";
import { DownloadsOf } from "../ui/download";
import { colorOfGroup } from "../ui/groupColor";
import { theme } from "../ui/theme";
import { type Remark, stepPhrases } from "../wasm/netsimile";

/** The blocks of the scripts that run from right to left, and the controls that turn text around. */
const TURNED = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}\u200f\u202b\u202e\u2067]`;
/** It ends at a comma or a full stop, where the next name may begin. */
const TURNED_RUN = new RegExp(String.raw`(${TURNED}(?:[\p{M}\d _'"\u200c\u200d-]*${TURNED})*)`, "u");

/** Left to itself, a right-to-left name takes the numbers and brackets beside it along. The style sheet isolates links. */
function isolated(children: ComponentChildren): ComponentChildren {
  return toChildArray(children).map((child) => {
    if (typeof child === "string")
      return child.split(TURNED_RUN).map((part, index) => (index % 2 ? <bdi key={index}>{part}</bdi> : part));
    return typeof child === "object" && child.type === Fragment ? isolated(child.props.children) : child;
  });
}

/** The answer in a plain sentence, which every view starts with. */
export function Answer({ children, more }: { children: ComponentChildren; more?: ComponentChildren }): JSX.Element {
  const method = useContext(DownloadsOf);
  return (
    <div class="answer">
      {method && <p class="note">By {method}</p>}
      <h1>{isolated(children)}</h1>
      {more && <p class="lede">{isolated(more)}</p>}
    </div>
  );
}

/** What a view needs, and an example that has it. */
export function Empty({
  title,
  example,
  children,
}: {
  title: string;
  example: keyof typeof EXAMPLES;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="empty">
      <h1>{isolated(title)}</h1>
      <p>{children}</p>
      <div class="row">
        <button type="button" class="primary" onClick={() => chooseFiles("files")}>
          Add files
        </button>
        <button type="button" onClick={() => addExample(EXAMPLES[example], undefined)}>
          Add the example “{EXAMPLES[example].title}”
        </button>
      </div>
    </div>
  );
}

/** What the core says beside a result. */
export function Remarks({ remarks }: { remarks: Remark[] }): JSX.Element {
  return (
    <>
      {remarks.map(({ level, text }) => (
        <p key={text} class={level === "warning" ? "callout warning" : "callout"}>
          {describe(text)}
        </p>
      ))}
    </>
  );
}

/** What is unmatched between the graphs and the tables about them. */
export function JoinRemarks(): JSX.Element {
  const remarks = tables.value.flatMap(({ name, join }) =>
    (join?.remarks ?? []).map((one) => ({ ...one, text: `${name}: ${one.text}` })),
  );
  return <Remarks remarks={remarks} />;
}

export function Facts({ facts }: { facts: [label: string, value: string][] }): JSX.Element {
  return (
    <dl class="facts">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function GroupName({ group }: { group: string | undefined }): JSX.Element {
  return (
    <>
      {group && <Swatch color={colorOfGroup(theme.value, group)} />}
      {group ?? "–"}
    </>
  );
}

const LONGEST_NAME = 60;

/** For a sentence, which a very long name would swamp. */
export function short(name: string): string {
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 21)}…${name.slice(-20)}` : name;
}

/** A bare number reads badly as the subject of a sentence. */
export function called(node: string, word = "node"): string {
  return /^-?[\d.]+$/.test(node) ? `${word} ${node}` : short(node);
}

export function GraphLink({ entry, swatch }: { entry: Entry; swatch?: boolean }): JSX.Element {
  return (
    <a href={href("graph", picking(entry))} title={entry.name}>
      {swatch && <Swatch color={colorOfGroup(theme.value, entry.group)} />}
      {short(entry.name)}
    </a>
  );
}

/** A distance that opens its explanation. */
export function DistanceLink({ a, b, distance }: { a: Entry; b: Entry; distance: number | undefined }): JSX.Element {
  return (
    <a href={href("compare/pair", pairing(a, b))} title="See why">
      {figure(distance)}
    </a>
  );
}

export function PreparedNote({ entry }: { entry: Entry }): JSX.Element | null {
  if (!entry.summary?.steps.length) return null;
  return (
    <p class="callout">
      {short(entry.name)}: {stepPhrases(entry.summary.steps).join("; ")}.{" "}
      {entry.study && (
        <button type="button" onClick={() => openDialog({ name: "prepare", only: entry })}>
          Change
        </button>
      )}
    </p>
  );
}

/** In place of a view that needs a graph's edges. */
export function NotWhole({ entry }: { entry: Entry }): JSX.Element {
  if (entry.rowOf) {
    return (
      <Empty title={`Only the distances of ${short(entry.name)} are here`} example="classics">
        It is a row of a table of distances, which holds no nodes or edges. Compare works with it; this view needs a
        graph file of the same name.
      </Empty>
    );
  }
  if (entry.signatureOnly) {
    return (
      <Empty title={`Only the signature of ${short(entry.name)} is here`} example="classics">
        It came from a signature file or a link, which hold no nodes or edges. Compare works with it; this view needs
        the graph’s own file.
      </Empty>
    );
  }
  if (entry.error) {
    return (
      <div class="empty">
        <h1>{short(entry.name)} gave no result</h1>
        <p class="callout problem" role="alert">
          {capitalized(describe(entry.error))}
        </p>
        <div class="row">
          <button type="button" onClick={() => tryAgain(entry)}>
            Try again
          </button>
          {entry.study && (
            <button type="button" onClick={() => openDialog({ name: "prepare", only: entry })}>
              Prepare it differently
            </button>
          )}
        </div>
      </div>
    );
  }
  return (
    <div class="empty">
      <h1>Loading {short(entry.name)}…</h1>
      <div class="working" data-working>
        <progress aria-label="Loading" />
        <button type="button" onClick={() => cancel([entry])}>
          Cancel
        </button>
      </div>
    </div>
  );
}
