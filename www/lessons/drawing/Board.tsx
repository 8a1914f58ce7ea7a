// A picture that can be edited by mouse, touch or keyboard, with its tools.
import type { JSX, TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { NumberField } from "../../ui/controls";
import { edgeAt } from "./courses";
import {
  addNode,
  edgeBetween,
  MOST_NODES,
  MOST_WEIGHT,
  moveNode,
  nameOf,
  type Place,
  radiusOf,
  removeNode,
  reverseEdge,
  setWeight,
  toggleEdge,
} from "./drawing";
import type { Editor } from "./editor";
import { type Lighting, Picture } from "./Picture";

interface Props {
  label?: string;
  editor: Editor;
  light?: Lighting;
  /** Nodes can be added and removed too. */
  free?: boolean;
}

/** It stays focusable when there is nothing for it to do, so the keyboard does not lose its place. */
export function Tool({ run, children }: { run?: (() => void) | false; children: string }): JSX.Element {
  return (
    <button type="button" aria-disabled={!run} onClick={run || undefined}>
      {children}
    </button>
  );
}

function advice({ drawing, chosen: [node, other] }: Editor, free?: boolean): string {
  if (node === undefined) {
    const link = drawing.directed
      ? "Tap a tail, then a head, to draw or erase an arrow."
      : "Tap one node, then another, to link or unlink them.";
    return free ? `${link} Tap empty space for a new node.` : link;
  }
  const name = nameOf(drawing, node);
  if (other === undefined) return `${name} is chosen. Now tap the node at the other end.`;
  return `The edge ${name} ${drawing.directed ? "→" : "–"} ${nameOf(drawing, other)} is chosen.`;
}

export function Board({ label = "Graph", editor, light, free }: Props): JSX.Element {
  const { drawing, chosen, choose, edit } = editor;
  const [node, other] = chosen;
  const box = useRef<HTMLDivElement>(null);
  const keepsFocus = useRef(false);
  const edge = node !== undefined && other !== undefined ? edgeBetween(drawing, node, other) : undefined;
  const canAdd = free && drawing.names.length < MOST_NODES;

  // A key can remove the very node that has the focus.
  useLayoutEffect(() => {
    if (keepsFocus.current && !box.current?.contains(document.activeElement))
      box.current?.querySelector<HTMLElement>(".node[tabindex='0']")?.focus();
    keepsFocus.current = false;
  });

  function tapNode(tapped: number): void {
    if (node === undefined || edge) choose([tapped]);
    else if (node === tapped) choose([]);
    else edit(toggleEdge(drawing, node, tapped), free && !edgeBetween(drawing, node, tapped) ? [node, tapped] : []);
  }
  function tapGround(place: Place): void {
    const tapped = free && edgeAt(drawing, radiusOf(drawing.names.length), place);
    if (tapped) choose([tapped.source, tapped.target]);
    else if (canAdd && (node === undefined || edge)) edit(addNode(drawing, place));
    else choose([]);
  }
  const remove = edge
    ? () => edit(toggleEdge(drawing, edge.source, edge.target))
    : free && node !== undefined && drawing.names.length > 1 && (() => edit(removeNode(drawing, node)));

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    if (event.target instanceof HTMLInputElement) return;
    const key = `${event.ctrlKey || event.metaKey ? "^" : ""}${event.key.toLowerCase()}`;
    const action = {
      delete: remove,
      backspace: remove,
      escape: node !== undefined && (() => choose([])),
      "^z": event.shiftKey ? editor.redo : editor.undo,
      "^y": editor.redo,
    }[key];
    if (!action) return;
    event.preventDefault();
    keepsFocus.current = true;
    action();
  }

  return (
    <div class="board" ref={box} {...{ onKeyDown }}>
      <Picture
        {...{ label, drawing, light, chosen }}
        onNode={tapNode}
        onGround={tapGround}
        onMove={(moved, place) => edit(moveNode(drawing, moved, place), chosen)}
      />
      <p class="note advice" aria-live="polite">
        {advice(editor, free)}
      </p>
      <p class="note keys">
        Arrow keys go from node to node, and Enter taps. Shift and an arrow moves a node.
        {free && " Delete removes what is chosen."}
      </p>
      <div class="tools">
        {free && <Tool run={canAdd && (() => edit(addNode(drawing), [drawing.names.length]))}>Add node</Tool>}
        {free && <Tool run={remove}>Remove</Tool>}
        {free && drawing.directed && (
          <Tool run={edge && (() => edit(reverseEdge(drawing, edge.source, edge.target), [edge.target, edge.source]))}>
            Reverse
          </Tool>
        )}
        <Tool run={editor.undo}>Undo</Tool>
        {"reset" in editor ? <Tool run={editor.reset}>Start over</Tool> : <Tool run={editor.redo}>Redo</Tool>}
        {edge && drawing.weighted && (
          <NumberField
            key={chosen.join()}
            label="Weight"
            value={edge.weight}
            min={-MOST_WEIGHT}
            max={MOST_WEIGHT}
            onChange={(weight = edge.weight) =>
              edit(setWeight(drawing, edge.source, edge.target, weight), weight ? chosen : [])
            }
          />
        )}
      </div>
    </div>
  );
}
