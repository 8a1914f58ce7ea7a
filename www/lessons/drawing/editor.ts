// A drawing that is being edited: what is chosen in it, and the way back.
import { useRef, useState } from "preact/hooks";
import type { Drawing } from "./drawing";

/** A node, or the ends of an edge. */
export type Chosen = [] | [node: number] | [source: number, target: number];

export interface Editor {
  drawing: Drawing;
  chosen: Chosen;
  choose(chosen: Chosen): void;
  /** One step for Undo. */
  edit(drawing: Drawing, chosen?: Chosen): void;
  /** Absent when there is nothing to take back, or to do again. */
  undo?: () => void;
  redo?: () => void;
  reset?: () => void;
}

const MOST_STEPS = 200;

/** For a drawing that is kept elsewhere. If it is changed there, Undo starts afresh, and so cannot write over that. */
export function useEditorOf(drawing: Drawing, store: (drawing: Drawing) => void): Editor {
  const history = useRef({ past: [] as Drawing[], future: [] as Drawing[], present: drawing });
  const [choice, setChoice] = useState<{ of: Drawing; chosen: Chosen }>();
  if (history.current.present !== drawing) history.current = { past: [], future: [], present: drawing };
  const { past, future } = history.current;
  function show(present: Drawing, past: Drawing[], future: Drawing[], chosen: Chosen = []): void {
    history.current = { past, future, present };
    store(present);
    setChoice({ of: present, chosen });
  }
  const [last, next] = [past.at(-1), future[0]];
  return {
    drawing,
    chosen: choice?.of === drawing ? choice.chosen : [],
    choose: (chosen) => setChoice({ of: drawing, chosen }),
    edit: (edited, chosen) => show(edited, [...past.slice(-MOST_STEPS), drawing], [], chosen),
    undo: last && (() => show(last, past.slice(0, -1), [drawing, ...future])),
    redo: next && (() => show(next, [...past, drawing], future.slice(1))),
  };
}

export function useEditor(start: Drawing): Editor {
  const [drawing, setDrawing] = useState(start);
  const editor = useEditorOf(drawing, setDrawing);
  return { ...editor, reset: drawing === start ? undefined : () => editor.edit(start) };
}
