// Records as versions 1 and 2 stored them, in today's shape.
import type { Measured } from "../engine/describe";
import { stepsOfPhrases } from "../wasm/netsimile";
import { isOf } from "./keys";

/** Its numbers were called `vector`, an empty one meant a failure, and the steps of its preparation were phrases. */
type Earlier = Measured & { vector?: number[] | Float64Array };

function upgradedResult({ vector, summary, ...rest }: Earlier): Measured {
  if (!vector) return { ...rest, summary };
  const phrases = (summary?.steps ?? []) as string[];
  return {
    ...rest,
    descriptor: vector.length ? vector : undefined,
    summary: summary && { ...summary, steps: phrases.length ? stepsOfPhrases(phrases) : [] },
  };
}

/** Any other value stays as it is, also one that is no record at all. */
export function upgraded(key: string, value: unknown): unknown {
  try {
    return isOf("results", key)
      ? (value as [string, Earlier][]).map(([of, result]) => [of, upgradedResult(result)])
      : value;
  } catch {
    return value;
  }
}
