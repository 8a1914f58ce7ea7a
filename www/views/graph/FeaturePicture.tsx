// A graph's picture, colored by a feature or by an attribute.
import type { JSX } from "preact";
import { catalog, engine } from "../../engine";
import type { AttributesRef } from "../../engine/refs";
import { capitalized, counted, figure } from "../../format";
import type { WholeEntry } from "../../state/entries";
import { adjust, go, href, param } from "../../state/route";
import { type Option, Select } from "../../ui/controls";
import { useJob } from "../../ui/job";
import { Legend, Network, partNote, RampLegend, shapeOf } from "../../ui/network/Network";
import { groupColor, shade, type Theme, theme } from "../../ui/theme";
import type { AttributeList, Coloring, Picture } from "../../wasm/netsimile";
import { called, short } from "../parts";

interface Props {
  entry: WholeEntry;
  picture: Picture;
  attributes: AttributesRef;
  list?: AttributeList;
}

interface Paint {
  color: (node: number, colors: Theme) => string;
  legend: JSX.Element;
}

/** An attribute's name may be any text, also that of a feature. */
const ATTRIBUTE = "attribute ";

function noValue({ values }: Coloring): [string, string][] {
  return values.includes(undefined) ? [["No value", theme.value.paper]] : [];
}

function byClasses(coloring: Coloring, classes: string[]): Paint {
  const colored = theme.value.groups.length;
  const color = (place: number | undefined, colors: Theme): string =>
    place === undefined ? colors.paper : groupColor(colors, place < colored ? place : undefined);
  const keys = classes
    .slice(0, colored)
    .map((name, place): [string, string] => [short(name), color(place, theme.value)]);
  if (classes.length > colored) keys.push([counted(classes.length - colored, "rarer value"), theme.value.neutral]);
  return {
    color: (node, colors) => color(coloring.values[node], colors),
    legend: <Legend keys={[...keys, ...noValue(coloring)]} />,
  };
}

function byNumbers(coloring: Coloring): Paint {
  const known = coloring.values.filter((value) => value !== undefined);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  // Counts are heavy-tailed: on an even scale, all but the hubs would have one color.
  const logarithmic = low >= 0 && high > 20 * Math.max(1, low);
  const warp = logarithmic ? Math.log1p : Number;
  return {
    color(node, colors) {
      const value = coloring.values[node];
      if (value === undefined) return colors.paper;
      return shade(colors.sequential, high > low ? (warp(value) - warp(low)) / (warp(high) - warp(low)) : 0.5);
    },
    legend: (
      <>
        {known.length > 0 && (
          <RampLegend label={logarithmic ? "Log scale" : ""} stops={theme.value.sequential} low={low} high={high} />
        )}
        {known.length < coloring.values.length && <Legend keys={noValue(coloring)} />}
      </>
    ),
  };
}

export function FeaturePicture({ entry, picture, attributes, list }: Props): JSX.Element {
  const names = list?.columns.map(([name]) => name) ?? [];
  const attribute = names.find((name) => name === param("attribute"));
  const feature = Math.max(0, catalog.features.indexOf(param("color") ?? ""));
  const byAttribute = useJob(["coloring", attributes.key, attribute], (task) =>
    engine(task).coloring(
      attributes,
      attribute ?? "",
      Uint32Array.from(picture.nodes, ({ node }) => node),
    ),
  ).value;
  const coloring = byAttribute ?? { classes: undefined, values: picture.nodes.map((node) => node.features[feature]) };
  const { color, legend } = coloring.classes ? byClasses(coloring, coloring.classes) : byNumbers(coloring);
  const picked = picture.nodes.findIndex((node) => node.name === param("node"));
  function describe(node: number): string {
    const value = byAttribute?.values[node];
    const own = byAttribute ? [`${attribute}: ${byAttribute.classes?.[value ?? -1] ?? figure(value)}`] : [];
    return [
      ...own,
      ...catalog.featureLabels.map((label, index) => `${label}: ${figure(picture.nodes[node]?.features[index])}`),
    ].join("\n");
  }
  return (
    <Network
      wide
      title={`Picture of ${short(entry.name)}`}
      height={520}
      note={partNote(picture)}
      shape={shapeOf(picture)}
      look={(colors) => ({ picked: [picked], color: (node) => color(node, colors) })}
      describe={describe}
      onPick={(node) => go(undefined, { node: picture.nodes[node]?.name })}
    >
      <div class="controls">
        <Select
          label="Color by"
          value={attribute === undefined ? (catalog.features[feature] as string) : ATTRIBUTE + attribute}
          options={[
            ...catalog.features.map(
              (id, index): Option<string> => [id, capitalized(catalog.featureLabels[index] as string)],
            ),
            ...names.map((name): Option<string> => [ATTRIBUTE + name, short(name)]),
          ]}
          onChange={(id) =>
            adjust(
              id.startsWith(ATTRIBUTE)
                ? { attribute: id.slice(ATTRIBUTE.length) }
                : { color: id, attribute: undefined },
            )
          }
        />
        {legend}
        {picked >= 0 && (
          <a class="check" href={href("nodes/node")}>
            Find the nodes most like {called(param("node") ?? "")}
          </a>
        )}
      </div>
    </Network>
  );
}
