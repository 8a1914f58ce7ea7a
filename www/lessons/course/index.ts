// The lessons, in order. A new one is a file here and a line below.
import type { Lesson as Name } from "../../ui/controls";
import type { Lesson } from "../lesson";
import { canberra } from "./canberra";
import { cosine } from "./cosine";
import { dendrogram } from "./dendrogram";
import { direction } from "./direction";
import { egonet } from "./egonet";
import { limits } from "./limits";
import { models } from "./models";
import { pearson } from "./pearson";
import { rows } from "./rows";
import { signature } from "./signature";

export const COURSE: Record<Name, Lesson> = {
  rows,
  cosine,
  pearson,
  direction,
  egonet,
  signature,
  canberra,
  models,
  dendrogram,
  limits,
};

export const NAMES = Object.keys(COURSE) as Name[];
