// A link to this view, with what it reveals, and the methods paragraph.
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { counted, listed } from "../format";
import { type Form, type Link, makeLink } from "../share/link";
import { methodsParagraph } from "../share/paragraph";
import { compared, workingCount } from "../state/entries";
import { newId } from "../state/records";
import { route } from "../state/route";
import { choice } from "../state/selection";
import { Check, Dialog } from "../ui/controls";
import { Await, useJob } from "../ui/job";
import { closeDialog } from "./dialogs";

const FORMS: Record<Form, string> = {
  whole: "Everything, with node names, edges, weights and times",
  signature: "Only the name, group, size and signature",
  recipe: "The name, group and recipe of examples and generated graphs",
  address: "The name, group and web address",
};
const LONG = 8000;
/** Chromium refuses a longer address. */
const TOO_LONG = 2_000_000;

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

function LinkDetails({ link: { url, embedUrl, reveals, drawings } }: { link: Link }): JSX.Element {
  const forms = (Object.keys(FORMS) as Form[]).filter((form) => reveals[form].length);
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
            <strong>{FORMS[form]}:</strong> {listed(reveals[form], 5)}.
          </li>
        ))}
        {drawings && <li>Your drawings.</li>}
        {!forms.length && !drawings && <li>This view, and none of your graphs.</li>}
      </ul>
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
        text={`<iframe src="${embedUrl.replaceAll("&", "&amp;")}" title="NetSimile" width="900" height="700"></iframe>`}
      />
    </>
  );
}

export function ShareDialog(): JSX.Element {
  const [signaturesOnly, setSignaturesOnly] = useState(false);
  const [opened] = useState(newId);
  const job = useJob(["link", opened, signaturesOnly, workingCount.value > 0], (task) =>
    makeLink(signaturesOnly, task),
  );
  const hasGraphs = compared.value.length > 0 && route.value.view !== "learn";
  return (
    <Dialog title="Share this view" onClose={closeDialog}>
      <p class="note">The data is in the link itself, and is never sent to a server.</p>
      {hasGraphs && (
        <Check
          label="Keep my nodes and edges private: share only signatures"
          checked={signaturesOnly}
          onChange={setSignaturesOnly}
        />
      )}
      <Await job={job} doing="Making the link">
        {(link) => <LinkDetails link={link} />}
      </Await>
      {hasGraphs && (
        <>
          <h3>For a paper</h3>
          <Copy label="Methods paragraph" rows={5} text={methodsParagraph(compared.value, choice())} />
        </>
      )}
    </Dialog>
  );
}
