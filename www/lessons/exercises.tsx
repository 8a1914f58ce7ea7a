// The two ends of a lesson: a prediction, and a task that the engine checks.
import { createContext, type JSX } from "preact";
import { useContext, useId, useState } from "preact/hooks";
import { describe } from "../state/messages";
import { Picture } from "./drawing/Picture";
import type { Progress, Question } from "./lesson";

interface PredictionProps {
  question: Question;
  /** Where an earlier visit left off. */
  before?: Progress;
  onReveal: (guess: number) => void;
}

export function Prediction({ question, before, onReveal }: PredictionProps): JSX.Element {
  const { given, options, answer, why, Figure } = question;
  const [guess, setGuess] = useState(before?.guess);
  const [revealed, setRevealed] = useState(!!before?.answered);
  const [urged, setUrged] = useState(false);
  const group = useId();
  function reveal(): void {
    setUrged(true);
    if (guess === undefined) return;
    setRevealed(true);
    onReveal(guess);
  }
  function again(): void {
    setGuess(undefined);
    setRevealed(false);
    setUrged(false);
  }
  const opening = guess === answer ? "Right:" : guess === undefined ? "The answer is" : "Not quite. The answer is";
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
        <button type="button" class={revealed ? undefined : "primary"} onClick={revealed ? again : reveal}>
          {revealed ? "Predict again" : "Reveal"}
        </button>
        <p role="status">
          {revealed ? (
            <>
              <strong>
                {opening} “{options[answer]}”.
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

export const TaskProgress = createContext({ solved: false, onSolved: () => {} });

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
  const { solved, onSolved } = useContext(TaskProgress);
  const [last, setLast] = useState<{ key: string; fault?: string }>();
  const key = JSON.stringify(attempt);
  const verdict = last?.key === key ? last : undefined;
  const isRemembered = solved && !last;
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
      <p role="status" class={verdict?.fault ? "refused" : verdict || isRemembered ? "solved" : undefined}>
        {isRemembered && (
          <>
            <strong>Solved before.</strong> {moral} The figure starts afresh, for another try.
          </>
        )}
        {verdict && (
          <>
            <strong>{verdict.fault ? "Not yet." : "Solved."}</strong> {verdict.fault ?? moral}
          </>
        )}
      </p>
    </div>
  );
}
