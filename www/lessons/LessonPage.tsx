// One lesson: as an article, as slides, or one figure alone for an iframe.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { adjust, go, href, param, route } from "../state/route";
import type { Lesson as Name } from "../ui/controls";
import { COURSE, NAMES } from "./course";
import { Prediction, TaskProgress } from "./exercises";
import { progressOf, record } from "./lesson";

interface Part {
  id: string;
  title: string;
  text: JSX.Element;
  figure: JSX.Element;
}

function partsOf(name: Name): Part[] {
  const { steps, question, task } = COURSE[name];
  // On a slide, an audience must not see the presenter's own answers.
  const before = param("present") ? undefined : progressOf(name);
  return [
    ...steps.map(({ Figure, ...step }) => ({ ...step, figure: <Figure /> })),
    {
      id: "question",
      title: "Predict",
      text: <p>{question.ask}</p>,
      figure: <Prediction {...{ question, before }} onReveal={(guess) => record(name, { answered: true, guess })} />,
    },
    {
      id: "task",
      title: "Your turn",
      text: (
        <>
          <p>{task.goal}</p>
          <details>
            <summary>A hint</summary>
            <p>{task.hint}</p>
          </details>
        </>
      ),
      figure: (
        <TaskProgress.Provider value={{ solved: !!before?.solved, onSolved: () => record(name, { solved: true }) }}>
          <task.Figure />
        </TaskProgress.Provider>
      ),
    },
  ];
}

/** `alone`: it is all that the page shows. */
function Section({ name, part, alone }: { name: Name; part: Part; alone?: boolean }): JSX.Element {
  const { id, title, text, figure } = part;
  return (
    <section class="step" id={`step-${id}`} tabIndex={-1}>
      {alone ? (
        <h1>{title}</h1>
      ) : (
        <h2>
          {title}
          <a class="anchor" href={href(`learn/${name}/${id}`)} aria-label={`Link to “${title}”`}>
            #
          </a>
        </h2>
      )}
      <div class="prose">{text}</div>
      <figure aria-label={title}>{figure}</figure>
    </section>
  );
}

export function Standing({ name }: { name: Name }): JSX.Element | null {
  const { answered, solved } = progressOf(name);
  if (answered && solved) return <span class="standing done">✓ Done</span>;
  return answered || solved ? <span class="standing">{solved ? "Prediction" : "Task"} still to do</span> : null;
}

/** Figures above it grow as their numbers arrive, so it is held in place for a moment. */
const SETTLE_MS = 1000;

function Article({ name }: { name: Name }): JSX.Element {
  const { title, summary } = COURSE[name];
  const article = useRef<HTMLElement>(null);
  const index = NAMES.indexOf(name);
  const [previous, next] = [NAMES[index - 1], NAMES[index + 1]];
  const wanted = route.value.path[1];
  useEffect(() => {
    const target = document.getElementById(`step-${wanted}`);
    if (!param("embed")) (target ?? article.current)?.focus({ preventScroll: true });
    if (!target) return;
    const observer = new ResizeObserver(() => target.scrollIntoView());
    observer.observe(article.current as HTMLElement);
    const release = (): void => observer.disconnect();
    const patience = AbortSignal.timeout(SETTLE_MS);
    patience.onabort = release;
    for (const event of ["pointerdown", "keydown", "wheel"]) addEventListener(event, release, { signal: patience });
    return release;
  }, [wanted]);
  return (
    <article class="learn lesson" ref={article} tabIndex={-1}>
      <header>
        <div class="trail">
          <span>
            <a href={href("learn")}>Learn</a> · Lesson {index + 1} of {NAMES.length}
          </span>
          <button type="button" onClick={() => go(undefined, { present: "1" })}>
            Present
          </button>
        </div>
        <h1>{title}</h1>
        <p class="lede">{summary}</p>
      </header>
      {partsOf(name).map((part) => (
        <Section key={part.id} {...{ name, part }} />
      ))}
      <nav class="onward" aria-label="Lessons">
        <a href={href(previous ? `learn/${previous}` : "learn")}>
          ← {previous ? COURSE[previous].title : "All lessons"}
        </a>
        <Standing name={name} />
        <a href={href(`learn/${next ?? "playground"}`)}>{next ? COURSE[next].title : "The playground"} →</a>
      </nav>
    </article>
  );
}

const TURNS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 };

export const leaveSlides = (): void => adjust({ present: undefined });

/** Handles the keys that no figure, field or dialog has a use for. */
export function useSlideKeys(turn?: (by: number) => void): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const { key, target } = event;
      if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
      if (document.querySelector("dialog[open]")) return;
      if (key === "Escape") leaveSlides();
      const usesArrows = target instanceof Element && target.matches("input:not([type=checkbox]), select");
      const by = TURNS[key];
      if (!turn || !by || (usesArrows && key.startsWith("Arrow"))) return;
      event.preventDefault();
      turn(by);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [turn]);
}

function Slides({ name, part }: { name: Name; part: Part }): JSX.Element {
  const stage = useRef<HTMLDivElement>(null);
  const all = NAMES.flatMap((name) => partsOf(name).map(({ id }) => `learn/${name}/${id}`));
  const here = all.indexOf(`learn/${name}/${part.id}`);
  const ids = partsOf(name).map(({ id }) => id);
  // The address, since a second key can come before the next slide is drawn.
  function turn(by: number): void {
    const now = all.indexOf(`learn/${route.peek().path.join("/")}`);
    const to = all[(now < 0 ? here : now) + by];
    if (to) go(to);
  }
  useSlideKeys(turn);
  // After the mouse has used a figure, the arrow keys turn the slides again.
  function onClick({ target, detail }: MouseEvent): void {
    if (detail && !(target as Element).closest("select, label, input[type=number]"))
      stage.current?.focus({ preventScroll: true });
  }
  return (
    <div class="learn presenting" ref={stage} tabIndex={-1} {...{ onClick }}>
      <Section key={part.id} {...{ name, part }} alone />
      <nav class="slide-bar" aria-label="Slides">
        <span aria-live="polite">
          {NAMES.indexOf(name) + 1}. {COURSE[name].title} · {ids.indexOf(part.id) + 1} of {ids.length}
        </span>
        <button type="button" aria-label="Previous slide" aria-disabled={!here} onClick={() => turn(-1)}>
          ←
        </button>
        <button type="button" aria-label="Next slide" aria-disabled={here === all.length - 1} onClick={() => turn(1)}>
          →
        </button>
        <button type="button" onClick={leaveSlides}>
          Stop presenting
        </button>
      </nav>
    </div>
  );
}

export function LessonPage({ name }: { name: Name }): JSX.Element {
  const parts = partsOf(name);
  const part = parts.find(({ id }) => id === route.value.path[1]);
  if (param("present")) return <Slides name={name} part={part ?? (parts[0] as Part)} />;
  if (!part || !param("embed")) return <Article name={name} />;
  return (
    <div class="learn lesson">
      <Section key={part.id} {...{ name, part }} alone />
    </div>
  );
}
