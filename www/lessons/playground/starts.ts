// What the playground shows until someone draws.
import { path, star } from "../drawing/presets";

export const STARTS = { first: path(6), second: star(6) };
