// A drawing on the page. Edges are SVG; nodes are HTML above them, so that they can be real buttons.
import type { JSX, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { counted, figure } from "../../format";
import { CROWDED, coursesOf } from "./courses";
import { type Drawing, HEIGHT, moveNode, type Place, placeOf, radiusOf, WIDTH } from "./drawing";
import type { Chosen } from "./editor";

/** `first` and `second` are the two things compared, and `both` is what they share. */
export type Tone = "first" | "second" | "both" | "soft" | "faint" | undefined;

export interface Lighting {
  node?: (node: number) => Tone;
  edge?: (source: number, target: number) => Tone;
  /** Written beside a node. */
  badge?: (node: number) => string | undefined;
}

interface Props {
  label: string;
  drawing: Drawing;
  light?: Lighting;
  chosen?: Chosen;
  /** Dots with no names. */
  plain?: boolean;
  onNode?: (node: number) => void;

  /** A tap that is on no node. */
  onGround?: (place: Place) => void;
  onMove?: (node: number, place: Place) => void;
}

export const ARROWS: Record<string, Place> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** A press that moves fewer pixels than this is a tap. */
const TAP_PIXELS = 6;
const KEY_STEP = 12;

function Edges({ drawing, light, chosen, radius }: Props & { radius: number }): JSX.Element {
  const { edges, directed, weighted } = drawing;
  const heaviest = edges.reduce((most, { weight }) => Math.max(most, Math.abs(weight)), 5);
  // Plain edges are one path, which the browser draws far faster than hundreds.
  const plain = { line: "", head: "" };
  const special = coursesOf(drawing, radius).flatMap(({ edge: { source, target, weight }, line, head, label }) => {
    const isChosen = chosen?.[0] === source && chosen[1] === target;
    const tone = isChosen ? "chosen" : light?.edge?.(source, target);
    if (!tone && !weighted) {
      plain.line += line;
      plain.head += head;
      return [];
    }
    return (
      <g key={`${source} ${target}`} class="edge" data-tone={tone}>
        <path d={line} style={weighted ? { strokeWidth: 1 + (5 * Math.abs(weight)) / heaviest } : undefined} />
        {directed && <path class="head" d={head} />}
        {weighted && (isChosen || edges.length <= 40) && (
          <text x={label[0]} y={label[1]}>
            {figure(weight)}
          </text>
        )}
      </g>
    );
  });
  return (
    <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true" stroke-width={radius > 12 ? 2 : 1.2}>
      <g class="edge">
        <path d={plain.line} />
        <path class="head" d={plain.head} />
      </g>
      {special}
    </svg>
  );
}

export function Picture(props: Props): JSX.Element {
  const { label, light, chosen, plain, onNode, onGround, onMove } = props;
  const box = useRef<HTMLDivElement>(null);
  const press = useRef<{ x: number; y: number; moved?: boolean }>(undefined);
  const [dragged, setDragged] = useState<[node: number, place: Place]>();
  const [focused, setFocused] = useState(0);
  const drawing = dragged ? moveNode(props.drawing, ...dragged) : props.drawing;
  const count = drawing.names.length;
  const radius = radiusOf(count, plain);

  function placeAt({ clientX, clientY }: MouseEvent): Place {
    const { left, top, width, height } = (box.current as HTMLElement).getBoundingClientRect();
    return [((clientX - left) / width) * WIDTH, ((clientY - top) / height) * HEIGHT];
  }
  function handlers(node: number) {
    return {
      onPointerDown(event: TargetedPointerEvent<HTMLElement>): void {
        if (!onMove || event.button) return;
        press.current = { x: event.clientX, y: event.clientY };
        event.currentTarget.setPointerCapture(event.pointerId);
      },
      onPointerMove(event: TargetedPointerEvent<HTMLElement>): void {
        const start = press.current;
        if (!start || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
        start.moved ||= Math.hypot(event.clientX - start.x, event.clientY - start.y) > TAP_PIXELS;
        if (start.moved) setDragged([node, placeAt(event)]);
      },
      onPointerUp(event: PointerEvent): void {
        if (press.current?.moved) onMove?.(node, placeAt(event));
      },
      onLostPointerCapture: () => setDragged(undefined),
      onClick(event: MouseEvent): void {
        // A drag with the mouse ends in a click as well.
        if (!event.detail || !press.current?.moved) onNode?.(node);
      },
      onFocus: () => setFocused(node),
      onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
        const [dx, dy] = ARROWS[event.key] ?? [];
        if (dx === undefined || dy === undefined || event.altKey) return;
        event.preventDefault();
        const [x, y] = placeOf(drawing, node);
        if (event.shiftKey) onMove?.(node, [x + dx * KEY_STEP, y + dy * KEY_STEP]);
        else box.current?.querySelectorAll("button")[(node + dx + dy + count) % count]?.focus();
      },
    };
  }

  const nodes = drawing.names.map((name, node) => {
    const [x, y] = placeOf(drawing, node);
    const style = { left: `${(100 * x) / WIDTH}%`, top: `${(100 * y) / HEIGHT}%` };
    const shared = { class: "node", style, "data-tone": light?.node?.(node) };
    const badge = light?.badge?.(node);
    const content = (
      <>
        {!plain && <span class={name.length > 2 ? "long" : undefined}>{name}</span>}
        {badge && <span class="badge">{badge}</span>}
      </>
    );
    return onNode ? (
      <button
        key={name}
        type="button"
        {...shared}
        {...handlers(node)}
        aria-label={`Node ${name}${badge ? `, ${badge}` : ""}`}
        aria-pressed={chosen && chosen.length === 1 && chosen[0] === node}
        tabIndex={node === Math.min(focused, count - 1) ? 0 : -1}
      >
        {content}
      </button>
    ) : (
      <span key={name} {...shared}>
        {content}
      </span>
    );
  });
  return (
    <div
      ref={box}
      class={["picture", onMove && "editable", plain && "plain", count > CROWDED && "crowded"]
        .filter(Boolean)
        .join(" ")}
      style={{ "--size": `${(200 * radius) / WIDTH}cqw` }}
      {...{
        role: onNode ? "group" : "img",
        "aria-label": `${label}: ${counted(count, "node")} and ${counted(drawing.edges.length, "edge")}`,
        onClick: (event: MouseEvent) => event.target === box.current && onGround?.(placeAt(event)),
      }}
    >
      <Edges {...props} drawing={drawing} radius={radius} />
      {nodes}
    </div>
  );
}
