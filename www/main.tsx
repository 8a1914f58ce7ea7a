import { effect } from "@preact/signals";
import { type JSX, render } from "preact";
import { workOffline } from "#platform";
import { startEngine, warmUp } from "./engine";
import { followLinks } from "./share/opening";
import { App } from "./shell/App";
import { acceptDropsAndPastes } from "./shell/intake";
import { adoptTables } from "./state/adopting";
import { holdWhatCrashed } from "./state/crashes";
import { prepareForTests } from "./state/expecting";
import { startLoading } from "./state/loading";
import { describe, tell } from "./state/messages";
import { param, route } from "./state/route";
import { openStorage, settled } from "./state/storage";
import { keepStudy } from "./state/study";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/views.css";
import "./styles/cards.css";
import "./styles/figures.css";
import "./styles/tables.css";

/** A module whose one function takes a 128-bit vector. */
const SIMD_PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0);
const root = document.getElementById("app") as HTMLElement;

function show(content: JSX.Element): void {
  root.replaceChildren();
  render(content, root);
}

async function start(): Promise<void> {
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) {
    throw new Error(
      "this browser lacks WebAssembly SIMD, which NetSimile computes with. A current Chrome, Edge, Firefox or Safari has it, unless a lockdown mode turns it off",
    );
  }
  // In this order, since listing the stored graphs calls the core.
  await startEngine();
  await openStorage();
  await holdWhatCrashed();
  followLinks();
  startLoading();
  adoptTables();
  keepStudy();
  acceptDropsAndPastes();
  show(<App />);
  const offer = (run: () => void): void =>
    tell({
      topic: "update",
      lasting: true,
      text: "A new version is ready. Your work is kept.",
      action: { label: "Update", run: () => void settled().then(run) },
    });
  // A lesson or an embed is no sign of a large job. Warming up only saves time, so a failure changes nothing.
  let warming: Promise<void> | undefined;
  effect(() => {
    if (route.value.view !== "learn" && !param("embed")) warming ??= warmUp().catch(() => {});
  });
  prepareForTests();
  await warming;
  // Without a service worker the page still works, only not offline.
  workOffline(offer).catch(() => {});
}

start().catch((error) => {
  show(
    <main class="welcome">
      <h1>NetSimile cannot start</h1>
      <p class="callout problem" role="alert">
        {describe(error)}
      </p>
    </main>,
  );
});
