// The Learn view: the contents of the course, a lesson, or the playground.
import type { JSX } from "preact";
import { href, route } from "../state/route";
import { COURSE, NAMES } from "./course";
import { Picture } from "./drawing/Picture";
import { PETERSEN } from "./drawing/presets";
import { LessonPage, Standing } from "./LessonPage";
import { progressOf } from "./lesson";
import { Playground } from "./playground/Playground";
import "./styles/page.css";
import "./styles/drawing.css";
import "./styles/figures.css";
import "./styles/tables.css";
import "./styles/playground.css";
import "./styles/slides.css";

const PARTS = { "Which nodes are alike?": NAMES.slice(0, 4), "Which graphs are alike?": NAMES.slice(4) };

function Contents(): JSX.Element {
  const left = NAMES.filter((name) => !progressOf(name).answered || !progressOf(name).solved);
  const [next] = left;
  return (
    <div class="learn lesson">
      <header>
        <h1>What makes two networks alike?</h1>
        <p class="lede">
          Ten lessons of about five minutes. You need only know that a graph is nodes joined by edges. Every figure can
          be changed, and its numbers are worked out as you go.
        </p>
        <p class="start">
          {next && (
            <a class="begin" href={href(`learn/${next}`)}>
              {next === NAMES[0] ? "Start with" : "Go on with"} lesson {NAMES.indexOf(next) + 1} →
            </a>
          )}
          <a href={href("learn/playground")}>Just draw</a>
          <span>
            {NAMES.length - left.length} of {NAMES.length} done
          </span>
        </p>
      </header>
      {Object.entries(PARTS).map(([title, names]) => (
        <section key={title} class="contents">
          <h2>{title}</h2>
          <ol>
            {names.map((name) => (
              <li key={name}>
                <span class="count">{NAMES.indexOf(name) + 1}</span>
                <div>
                  <a href={href(`learn/${name}`)}>{COURSE[name].title}</a>
                  <p>{COURSE[name].summary}</p>
                </div>
                <Standing name={name} />
              </li>
            ))}
          </ol>
        </section>
      ))}
      <section class="contents">
        <h2>On your own</h2>
        <ul>
          <li>
            <Picture label="The Petersen graph" drawing={PETERSEN} plain />
            <div>
              <a href={href("learn/playground")}>The playground</a>
              <p>Draw two graphs, and watch their features, signatures and distance follow each edit.</p>
            </div>
          </li>
        </ul>
      </section>
    </div>
  );
}

export function Learn(): JSX.Element {
  const [page] = route.value.path;
  const name = NAMES.find((name) => name === page);
  if (name) return <LessonPage key={name} name={name} />;
  return page === "playground" ? <Playground /> : <Contents />;
}
