// The two ends of a lesson: a prediction, and a task that the engine checks.
import { createContext, type JSX } from "preact";
import { useContext, useId, useState } from "preact/hooks";
import { describe } from "../state/messages";
import { Picture } from "./drawing/Picture";
import type { Question } from "./lesson";

export function Prediction({ question, onReveal }: { question: Question; onReveal: () => void }): JSX.Element {
  const { given, options, answer, why, Figure } = question;
  const [guess, setGuess] = useState<number>();
  const [revealed, setRevealed] = useState(false);
  const [urged, setUrged] = useState(false);
  const group = useId();
  function reveal(): void {
    setUrged(true);
    if (guess === undefined) return;
    setRevealed(true);
    onReveal();
  }
  return (
    <>
      <div class="beside asked">
        {given && <Picture label="The graph in question" drawing={given} />}
        <fieldset class="options" disabled={revealed} aria-label="Your prediction">
          {options.map((option, index) => (
            <label key={option} class={revealed && index === answer ? "right" : undefined}>
              <input type="radio" name={group} checked={guess === index} onChange={() => setGuess(index)} />
              {option}
            </label>
          ))}
        </fieldset>
      </div>
      <div class="verdict">
        <button type="button" class="primary" aria-disabled={revealed} onClick={reveal}>
          Reveal
        </button>
        <p role="status">
          {revealed ? (
            <>
              <strong>
                {guess === answer ? `Right: “${options[answer]}”.` : `Not quite. The answer is “${options[answer]}”.`}
              </strong>{" "}
              {why}
            </>
          ) : (
            urged && guess === undefined && "Make a prediction first."
          )}
        </p>
      </div>
      {revealed && <Figure />}
    </>
  );
}

export const OnSolved = createContext(() => {});

/** What must hold, each with what to say if it does not. */
export type Conditions = [holds: boolean, otherwise: string][];

interface JudgeProps {
  /** All that the verdict depends on. It is withdrawn when this changes. */
  attempt: unknown;
  conditions: () => Promise<Conditions>;
  /** Said when the task is solved. */
  moral: string;
}

export function Judge({ attempt, conditions, moral }: JudgeProps): JSX.Element {
  const onSolved = useContext(OnSolved);
  const [last, setLast] = useState<{ key: string; fault?: string }>();
  const key = JSON.stringify(attempt);
  const verdict = last?.key === key ? last : undefined;
  async function check(): Promise<void> {
    const fault = await conditions().then((all) => all.find(([holds]) => !holds)?.[1], describe);
    setLast({ key, fault });
    if (!fault) onSolved();
  }
  return (
    <div class="verdict">
      <button type="button" class="primary" onClick={check}>
        Check my answer
      </button>
      <p role="status" class={verdict && (verdict.fault ? "refused" : "solved")}>
        {verdict && (
          <>
            <strong>{verdict.fault ? "Not yet." : "Solved."}</strong> {verdict.fault ?? moral}
          </>
        )}
      </p>
    </div>
  );
}
