// The address holds a study's design, and the workspace a copy, so that the same result comes back with it.
import { computed, effect } from "@preact/signals";
import { FILTER } from "./compared";
import { columns } from "./entries";
import { keys } from "./keys";
import { adjust, param, route } from "./route";
import { guest, own, setSetting, type Workspace } from "./workspace";

const PARAMS = ["by", "adjust", "within", "unit", "empty", "order", "threshold", "method", ...FILTER];

export function takeUpStudy(workspace: Workspace): void {
  const kept = workspace.get(keys.setting("study"));
  if (typeof kept !== "string") return;
  const params = new URLSearchParams(kept);
  adjust(Object.fromEntries(PARAMS.map((name) => [name, params.get(name) ?? undefined])));
}

export function keepStudy(): void {
  if (!route.peek().params.size) takeUpStudy(own);
  const shown = computed(() => {
    const given = PARAMS.flatMap((name) => (param(name) === undefined ? [] : [[name, param(name) ?? ""]]));
    return guest.value || param("link") || !columns.value.names.length ? undefined : String(new URLSearchParams(given));
  });
  effect(() => {
    const study = shown.value;
    if (study !== undefined && study !== (own.get(keys.setting("study")) ?? "")) setSetting("study", study, own);
  });
}
