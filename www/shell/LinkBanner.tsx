// What a visitor sees of a shared link.
import type { JSX } from "preact";
import { listed } from "../format";
import { isExercise, type Opening } from "../share/opening";
import { keepLink, leaveLink } from "../state/actions";
import { active } from "../state/workspace";

export function LinkBanner(): JSX.Element {
  return (
    <div class="callout row">
      <span>
        You are looking at a shared link. Your own work is untouched, and{" "}
        {isExercise(active.value)
          ? "what you draw is kept in the address. Share hands it in."
          : "changes here are not stored."}
      </span>
      <button type="button" onClick={keepLink}>
        Add to my workspace
      </button>
      <button type="button" onClick={leaveLink}>
        Back to my work
      </button>
    </div>
  );
}

export function LinkOpening({ opening }: { opening: Opening }): JSX.Element {
  return (
    <div class="welcome">
      <h1>
        {
          { working: "Opening the link…", asking: "Fetch these files?", failed: "This link could not be opened" }[
            opening.step
          ]
        }
      </h1>
      {opening.step === "working" && <progress aria-label="Opening the link" data-working />}
      {opening.step === "failed" && (
        <p class="callout problem" role="alert">
          {opening.message}
        </p>
      )}
      {opening.step === "asking" && (
        <p>
          The link names files at {listed(opening.origins, 20)}. Fetching them tells that site your network address.
          Nothing of yours is sent.
        </p>
      )}
      <div class="row">
        {opening.step === "asking" && (
          <button type="button" class="primary" onClick={opening.agree}>
            Fetch the files
          </button>
        )}
        <button type="button" onClick={leaveLink}>
          Back to my work
        </button>
      </div>
    </div>
  );
}
