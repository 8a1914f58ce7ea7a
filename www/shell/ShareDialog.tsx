// A link to this view, with what it reveals, and the methods paragraph.
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { counted, listed } from "../format";
import type { Form } from "../share/disclosure";
import { type Link, makeLink } from "../share/link";
import { paragraphOfView } from "../share/paragraph";
import { compared, filterSentence } from "../state/compared";
import { isWhole, workingCount } from "../state/entries";
import { newId } from "../state/records";
import { route } from "../state/route";
import { distanceSource, keyOfAll, keyOfGroups, keyOfSource, partner, selected } from "../state/selection";
import { own, setSetting, setting } from "../state/workspace";
import { Check, Dialog } from "../ui/controls";
import { Await, useJob } from "../ui/job";
import { useFit } from "../views/graph/ModelFit";
import { closeDialog } from "./dialogs";
import { SharedColumns, sharedColumns } from "./SharedColumns";

const formsOf = (measures: string[]): Record<Form, string> => ({
  whole: "Everything, with node names, edges, weights and times",
  signature: `Only the name, group, ${listed(measures, measures.length)}`,
  recipe: "The name, group and recipe of examples and generated graphs",
  address: "The name, group and web address",
  row: "Only the name and group",
});
const NAMED = 5;
const FRAME = { width: 900, height: 700 };
/** For an embed's margins and its link to the page, and for text that wraps otherwise in the frame. */
const FRAME_SPARE = 160;
const LONG = 8000;
/** Firefox refuses an address that is a little longer. */
const TOO_LONG = 1_000_000;

function Copy({
  label,
  text,
  rows,
  primary,
}: {
  label: string;
  text: string;
  rows: number;
  primary?: boolean;
}): JSX.Element {
  const id = useId();
  const [said, setSaid] = useState("");
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setSaid("Copied.");
    } catch {
      (document.getElementById(id) as HTMLTextAreaElement).select();
      setSaid("The browser would not copy it. It is selected: copy it yourself.");
    }
  }
  return (
    <div class="copy">
      <textarea id={id} aria-label={label} readOnly rows={rows} wrap={rows > 1 ? "soft" : "off"} value={text} />
      <div class="row">
        <button type="button" class={primary ? "primary" : undefined} onClick={copy}>
          Copy {label.toLowerCase()}
        </button>
        <span role="status">{said}</span>
      </div>
    </div>
  );
}

/** A lesson is embedded one figure at a time: the one in the middle of the screen. */
function embedded(): { place?: string; title: string; height: number } {
  const steps = [...document.querySelectorAll<HTMLElement>("main .step")];
  const step = steps.find((step) => step.getBoundingClientRect().bottom > innerHeight / 3) ?? steps.at(-1);
  const shown =
    route.peek().view === "learn" ? (step ?? document.querySelector<HTMLElement>("main .learn")) : undefined;
  return {
    place: step && `learn/${route.peek().path[0]}/${step.id.replace("step-", "")}`,
    title: step?.querySelector("figure")?.ariaLabel ?? "NetSimile",
    height: Math.max(FRAME.height, (shown?.offsetHeight ?? 0) + FRAME_SPARE),
  };
}

function Names({ names }: { names: string[] }): JSX.Element {
  if (names.length <= NAMED) return <>{listed(names, NAMED)}.</>;
  return (
    <details>
      <summary>{listed(names, NAMED)}.</summary>
      {names.join(", ")}
    </details>
  );
}

function LinkDetails({ link: { url, embedUrl, reveals, lacks, unticked } }: { link: Link }): JSX.Element {
  const [labels, frame] = [formsOf(reveals.measures), embedded()];
  const forms = (Object.keys(labels) as Form[]).filter((form) => reveals.names[form].length);
  if (url.length > TOO_LONG)
    return (
      <p class="callout problem">
        These graphs are too many for a link. Use Save to write a workspace or signature file.
      </p>
    );
  return (
    <>
      <p>Anyone who has the link can see:</p>
      <ul class="reveals">
        {forms.map((form) => (
          <li key={form}>
            <strong>{labels[form]}:</strong> <Names names={reveals.names[form]} />
          </li>
        ))}
        {reveals.others.length > 0 && <li>{reveals.others.join(". ")}.</li>}
        {!forms.length && !reveals.others.length && <li>This view, and none of your graphs.</li>}
      </ul>
      {lacks.length > 0 && (
        <p class="callout warning">
          This view will not open for them: it needs the edges of {listed(lacks, 3)}, which the link does not hold. A
          workspace file, from Save, has room for any graph.
        </p>
      )}
      {unticked.length > 0 && (
        <p class="callout warning">
          They will see another result: this view uses {listed(unticked)}, which you have not ticked.
        </p>
      )}
      {!lacks.length && reveals.names.signature.length > 0 && (
        <p class="note">
          A graph goes as a signature if you keep it private or it is too large for a link. Distances stay the same, but
          its picture, its nodes and the scale from rewired copies are missing.
        </p>
      )}
      {reveals.tiny.length > 0 && (
        <p class="callout warning">
          A graph as small as {listed(reveals.tiny, 3)} can often be worked out from its signature, though not its
          nodes’ names.
        </p>
      )}
      {url.length > LONG && (
        <p class="note">
          It has {counted(url.length, "character")}. Some mail and chat programs cut off a link this long.
        </p>
      )}
      {location.protocol === "file:" && (
        <p class="note">
          It points to this file on your device. Others can put the part from # on after their own copy’s address.
        </p>
      )}
      <Copy primary label="Link" rows={1} text={url} />
      <Copy
        label="Embed code"
        rows={1}
        text={`<iframe src="${embedUrl(frame.place).replaceAll("&", "&amp;")}" title="${frame.title}" width="${FRAME.width}" height="${frame.height}"></iframe>`}
      />
      {frame.place && <p class="note">It embeds “{frame.title}”. Scroll to another figure to embed that one.</p>}
    </>
  );
}

function Paragraph(): JSX.Element {
  const [{ view, path, params }, list, entry] = [route.value, compared.value, selected.value];
  const fitted = view === "graph" && path[0] === "fit" && entry && isWhole(entry) ? entry : undefined;
  const fit = useFit(fitted);
  const remarks = fitted ? fit.value?.result.remarks : [];
  const asked = [view, path, String(params), partner.value ?? null, remarks];
  const job = useJob(
    ["paragraph", keyOfAll(list), keyOfGroups(list), keyOfSource(distanceSource()), ...asked],
    (task) => paragraphOfView(remarks ?? [], task),
  );
  return (
    <Await<unknown> job={remarks ? job : fit} doing="Writing the methods paragraph">
      {() =>
        job.value && (
          <>
            <h3>For a paper</h3>
            <Copy label="Methods paragraph" rows={5} text={job.value} />
          </>
        )
      }
    </Await>
  );
}

export function ShareDialog(): JSX.Element {
  const signaturesOnly = setting("signaturesOnly", own) === true;
  const [opened] = useState(newId);
  const job = useJob(["link", opened, signaturesOnly, sharedColumns(), workingCount.value > 0], (task) =>
    makeLink(signaturesOnly, sharedColumns(), task),
  );
  const hasGraphs = compared.value.length > 0 && route.value.view !== "learn";
  return (
    <Dialog title="Share this view" onClose={closeDialog}>
      <p class="note">The data is in the link itself, and is never sent to a server.</p>
      {hasGraphs && (
        <Check
          label="Keep my nodes and edges private: share only signatures"
          checked={signaturesOnly}
          onChange={(on) => setSetting("signaturesOnly", on, own)}
        />
      )}
      {hasGraphs && <SharedColumns />}
      {route.value.view === "compare" && filterSentence() && (
        <p class="note">The graphs that your filter leaves out stay behind.</p>
      )}
      <Await job={job} doing="Making the link">
        {(link) => <LinkDetails link={link} />}
      </Await>
      {hasGraphs && <Paragraph />}
    </Dialog>
  );
}
