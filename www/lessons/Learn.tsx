import type { JSX } from "preact";

export function Learn(): JSX.Element {
  return <h1>Learn</h1>;
}
