// All nodes against all: the matrix with its blocks, and the most similar pairs.
import type { ComponentChildren, JSX } from "preact";
import { catalog, engine } from "../../engine";
import { counted, figure } from "../../format";
import { adjust, go, href } from "../../state/route";
import { NumberField, Select, Term, TextField } from "../../ui/controls";
import { Await, CsvButton, useJob } from "../../ui/job";
import { Network, partNote, shapeOf } from "../../ui/network/Network";
import { TableCard } from "../../ui/Table";
import { CutSlider, TreeFigure, useCut } from "../../ui/TreeFigure";
import { groupColor } from "../../ui/theme";
import type { Blocks } from "../../wasm/netsimile";
import { Answer, called, short } from "../parts";
import { MeasureNote, scoreStops } from "./OneNode";
import { cutOf, DRAWN, findBlocks, type Question, titled } from "./question";

const PAIRS = 200;
/** The page offers the matrix of all nodes up to here, about 400 MB; the command has no limit. */
const MOST_MATRIX_NODES = 5000;

function BlockFigures({
  question,
  blocks,
  names,
}: {
  question: Question;
  blocks: Blocks;
  names: string[];
}): JSX.Element {
  const { entry, space, measure } = question;
  const { merges, order, heat, topScore, hasNegatives, nodes } = blocks;
  const side = entry.traits.twoMode ? `, side ${blocks.side + 1}` : "";
  const part =
    nodes.length < entry.summary.nodes ? ` (${figure(nodes.length)} of ${counted(entry.summary.nodes, "node")})` : "";
  const height = cutOf(blocks);
  const onCut = (value: number): void => adjust({ blocks: value.toPrecision(4) });
  const cut = useCut(merges, height);
  const blockOf = new Map(nodes.map((node, item) => [node, cut?.[item]]));
  const picture = useJob(["blockPicture", entry.study.key, names.slice(0, DRAWN)], (task) =>
    engine(task).picture(entry.study, entry.summary.nodes > 2 * names.length && names.length <= DRAWN ? names : [], 0),
  );
  const negative = measure.signed || hasNegatives;
  return (
    <>
      <TreeFigure
        wide
        title={titled(question, `Similarity matrix${side}`)}
        note={
          <>
            Rows and columns are in the order of the <Term lesson="dendrogram">dendrogram</Term>, so blocks of
            equivalent nodes show as squares. A cell opens that pair.
          </>
        }
        heights={`${figure(topScore)} − score`}
        {...{ merges, order, onCut }}
        labels={names}
        cut={height}
        strip={(colors) => ({ colors: names.map((_, item) => groupColor(colors, cut?.[item])), keys: [] })}
        scale={{
          heat,
          title: measure.label,
          value: (distance) => topScore - distance,
          low: negative ? -topScore : 0,
          high: topScore,
          stops: (colors) => scoreStops(negative, colors),
        }}
        onPair={(a, b) => go("nodes/pair", { node: names[a], with: names[b] })}
        onItem={(item) => go("nodes/node", { node: names[item] })}
        csv={(task) =>
          engine(task).matrixCsv(
            space,
            Uint32Array.from(order, (item) => nodes[item] as number),
          )
        }
      >
        <div class="controls">
          <CutSlider merges={merges} height={height} clusters={cut} thing="block" onCut={onCut} />
          <CsvButton
            name={titled(question, `${short(entry.name)} blocks${side}${part.replaceAll(",", "")}`)}
            table={(task) => engine(task).blocksCsv(space, names, height)}
          >
            {`Download blocks${part}`}
          </CsvButton>
          {entry.summary.nodes <= MOST_MATRIX_NODES ? (
            <CsvButton
              name={titled(question, `${short(entry.name)} matrix`)}
              table={(task) => engine(task).matrixCsv(space, undefined)}
            >
              Download full matrix
            </CsvButton>
          ) : (
            <span class="note">For the matrix of all nodes, run: netsimile similar FILE --matrix</span>
          )}
        </div>
      </TreeFigure>
      <Await job={picture} doing="Drawing">
        {(value) => (
          <Network
            title={titled(question, `Blocks in the picture${side}`)}
            note={partNote(value) ?? "Each node has the color of its block in the strip beside the matrix."}
            shape={shapeOf(value)}
            look={(colors) => ({ color: (node) => groupColor(colors, blockOf.get(value.nodes[node]?.node ?? -1)) })}
            describe={(node) => `block ${figure((blockOf.get(value.nodes[node]?.node ?? -1) ?? Number.NaN) + 1)}`}
            onPick={(node) => go("nodes/node", { node: value.nodes[node]?.name })}
          />
        )}
      </Await>
    </>
  );
}

export function WholeGraph({ question, filters }: { question: Question; filters: ComponentChildren }): JSX.Element {
  const { entry, space, measure } = question;
  const { side, among, limit } = question.matrix;
  const filter = { ...question.filter, minShared: question.minShared };
  const blocks = useJob(["blocks", space.key, question.matrix, filter.minDegree ?? 0], (task) =>
    findBlocks(question, task),
  );
  const pairs = useJob(["topPairs", space.key, filter], (task) =>
    engine({ ...task, bulk: true }).topPairs(space, PAIRS, filter),
  );
  const [best] = pairs.value?.result ?? [];
  const shown = blocks.value?.[0];
  return (
    <>
      <Answer more={<MeasureNote question={question} />}>
        {best ? (
          <>
            The most similar pair is {called(best.names[0])} and {called(best.names[1])} (
            <a href={href("nodes/pair", { node: best.names[0], with: best.names[1] })} title="See why">
              {figure(best.score)}
            </a>
            ).
          </>
        ) : pairs.done ? (
          "No pair passes the filters."
        ) : (
          "Which nodes are most alike?"
        )}
      </Answer>
      {filters}
      <div class="controls">
        {entry.traits.twoMode && (
          <Select
            label="Side in the matrix"
            value={String(side + 1)}
            options={[
              ["1", "First (rows)"],
              ["2", "Second (columns)"],
            ]}
            onChange={(value) => go(undefined, { side: value })}
          />
        )}
        <NumberField
          label="Most nodes in the matrix"
          whole
          min={2}
          max={catalog.maxBlockNodes}
          value={limit}
          onChange={(value) => adjust({ most: value?.toString() })}
        />
        <TextField
          label="Or only these nodes"
          placeholder='Ng, "Li, J."'
          value={among}
          onChange={(value) => go(undefined, { among: value || undefined })}
        />
        {shown && shown.nodes.length < entry.summary.nodes && (
          <span class="note">
            The matrix has {among ? "" : "the best-connected "}
            {figure(shown.nodes.length)} of {counted(entry.summary.nodes, "node")}
            {shown.unscored
              ? `; ${figure(shown.unscored)} more have no score${entry.traits.twoMode ? " or are on the other side" : ""}`
              : ""}
            .
          </span>
        )}
      </div>
      <div class="cards">
        <Await job={blocks} doing="Clustering the nodes">
          {([found, names]) => <BlockFigures question={question} blocks={found} names={names} />}
        </Await>
        <Await job={pairs} doing="Searching all pairs">
          {({ result: rows, csv }) => (
            <TableCard
              label={titled(question, "Most similar pairs")}
              note={`Up to ${PAIRS}, from the whole graph. Pairs that share only one neighbor would fill the list with leaves.`}
              rows={rows}
              csv={csv.main}
              pageSize={12}
              columns={[
                { label: "Node", text: true, value: (row) => row.names[0] },
                { label: "Other", text: true, value: (row) => row.names[1] },
                {
                  label: measure.label,
                  value: (row) => row.score,
                  show: (row) => (
                    <a href={href("nodes/pair", { node: row.names[0], with: row.names[1] })} title="See why">
                      {figure(row.score)}
                    </a>
                  ),
                },
                { label: "Shared", value: (row) => row.shared },
              ]}
            />
          )}
        </Await>
      </div>
    </>
  );
}
