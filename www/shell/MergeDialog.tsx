// Where an opened copy differs from the user's own, and which side to take.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../format";
import { answer, type Question } from "../state/merging";
import { Check, Dialog } from "../ui/controls";

const PAGE = 100;

export function MergeDialog({ question }: { question: Question }): JSX.Element {
  const { from, differences } = question;
  const [ticks, setTicks] = useState(() => differences.map((difference) => difference.suggested));
  const [shown, setShown] = useState(PAGE);
  const taken = differences.filter((_, index) => ticks[index]);
  return (
    <Dialog title={`Your work differs from ${from}`} onClose={() => answer(question, [])}>
      <p>
        Tick each line where you want what is there, in {from}. The rest stays as it is here, and you can take this back
        afterwards.
      </p>
      <ul class="differences">
        {differences.slice(0, shown).map(({ subject, here, there }, index) => (
          <li key={index}>
            <Check
              label={`${subject}: ${here} here, ${there} there`}
              checked={!!ticks[index]}
              onChange={(on) => setTicks(ticks.map((tick, at) => (at === index ? on : tick)))}
            />
          </li>
        ))}
      </ul>
      <div class="row">
        <button type="button" class="primary" disabled={!taken.length} onClick={() => answer(question, taken)}>
          Take {counted(taken.length, "change")}
        </button>
        <button type="button" onClick={() => answer(question, [])}>
          Keep mine
        </button>
        {differences.length > 3 && (
          <button type="button" onClick={() => setTicks(ticks.map(() => !taken.length))}>
            Tick {taken.length ? "none" : "all"}
          </button>
        )}
        {differences.length > shown && (
          <button type="button" onClick={() => setShown(shown * 10)}>
            Show more of the {differences.length}
          </button>
        )}
      </div>
    </Dialog>
  );
}
