// What the view on screen did, from which the core writes the methods paragraph.
import { engine, type Task } from "../engine";
import { datasetOf, type Member } from "../engine/refs";
import { compared, filterSentence } from "../state/compared";
import { compare, variantOf, withFacts } from "../state/descriptors";
import { entries, isWhole, type ReadyEntry, type WholeEntry } from "../state/entries";
import { newId } from "../state/records";
import { numberParam, param, route } from "../state/route";
import { choice, distanceSource, partner, selected } from "../state/selection";
import { areOnSameNodes, circumstancesOf, methodsToTry } from "../views/compare/circumstances";
import { chosenCut, treeKey } from "../views/compare/comparison";
import { designOf, factsFor, hasContrasts, hasGroups } from "../views/compare/design";
import { cutByTime, inOrder, orderColumn, timelineAlong } from "../views/compare/series";
import { fitChoice } from "../views/graph/ModelFit";
import { cutOf, findBlocks, questionOf } from "../views/nodes/question";
import { type Analysis, type Done, type MethodChoice, type Remark, windowLabel } from "../wasm/netsimile";

const textsOf = (remarks: Remark[]): string[] => remarks.map(({ text }) => text);

function write(graphs: Member[], methods: MethodChoice[], done: Partial<Done>, task: Task): Promise<string> {
  return engine(task).paragraph(datasetOf(newId(), graphs, {}), methods, done as Done);
}

async function ofNodes(entry: WholeEntry, task: Task): Promise<string> {
  const question = questionOf(entry);
  const { tab, measure, space, filter } = question;
  if (tab === "role") {
    const other = entries.peek().filter((one) => isWhole(one) && one !== entry && one.id === param("in"));
    const graphs = [entry, ...other];
    return write(graphs, [], { analyses: ["roles"], sided: graphs.every(({ traits }) => traits?.twoMode) }, task);
  }
  // Where there are no blocks, the view says why.
  const [blocks] = tab === "all" ? await findBlocks(question, task).catch(() => []) : [];
  return engine(task).nodesParagraph(
    datasetOf(newId(), [entry], {}),
    measure.id,
    entry.traits.twoMode,
    blocks?.nodes.length,
    blocks && cutOf(blocks),
    space.vectors,
    { ...filter, minShared: question.minShared },
  );
}

/** The timeline of one graph's windows, or with `times` the pair of two. */
async function ofWindows(entry: WholeEntry, times: number[] | undefined, task: Task): Promise<string> {
  const { graph, preparation } = entry.study;
  const [suggested, dated] = await engine(task).timeAxis(graph, entry.report?.dates);
  if (times) {
    const parts = await Promise.all(
      [0, 1].map(async (place) => {
        const [from, to] = times.slice(place) as [number, number];
        const summary = await engine(task).summary(variantOf(entry, { window: [from, to] }).study);
        return { name: windowLabel(from, to, dated), summary };
      }),
    );
    const windows = parts.map(({ name }) => name);
    return write(parts, [choice()], { analyses: ["scale", "tests"], windows, dated }, task);
  }
  const width = param("width") ?? suggested;
  const { snapshots, remarks } = (await engine(task).timelineOfWindows(graph, width, dated, preparation, choice()))
    .result;
  // Each window is nearly complete or not on its own, and the remarks say which were.
  const steps = entry.summary.steps.filter(
    (step) => !(typeof step === "object" && "strongest" in step && step.strongest.byDefault),
  );
  return write(
    [{ name: entry.name, summary: { ...entry.summary, steps } }],
    [choice()],
    { analyses: ["timeline"], windows: snapshots.map(({ label }) => label), dated, remarks: textsOf(remarks) },
    task,
  );
}

async function ofComparison(tab: string | undefined, task: Task): Promise<string | undefined> {
  const [list, source, picked] = [compared.peek(), distanceSource(), selected.peek()];
  const times = ["from", "middle", "to"].flatMap((name) => numberParam(name) ?? []);
  if (tab === "pair" && times.length === 3 && picked && isWhole(picked) && picked.traits.timed)
    return ofWindows(picked, times, task);
  const windowed = tab === "timeline" && cutByTime();
  if (windowed) return ofWindows(windowed, undefined, task);
  if (list.length < 2) return undefined;

  const [methods, table] = "table" in source ? [[], source.name] : [[source], undefined];
  if (tab === "pair") {
    const first = list.find(({ id }) => id === picked?.id) ?? list[0];
    const pair = list.filter((entry) => entry === first || entry.id === partner.peek());
    const analyses: Analysis[] = pair.every(isWhole) ? ["scale", "tests"] : pair.some(isWhole) ? ["scale"] : [];
    const among = list.length > 2 ? list.length : undefined;
    return write(pair, methods, { analyses: table ? [] : analyses, table, among }, task);
  }
  if (tab === "methods") {
    const choices = methodsToTry(list, await circumstancesOf(list, task), source);
    return write(list, choices, { analyses: ["methods"], table }, task);
  }
  const byGroups = tab === "label" || tab === "groups";
  if (byGroups && !hasGroups(list)) return undefined;
  const order = tab === "timeline" ? orderColumn() : undefined;
  const series = tab === "timeline" && !order ? inOrder(list) : undefined;
  if (series && !series.isSeries) return undefined;
  const [graphs, ask] = [await compare(series?.ordered ?? list, source, task), engine(task)];
  const having = (
    analyses: Analysis[],
    remarks: Remark[] = [],
    more: Partial<Done> = {},
    used = list,
  ): Promise<string> =>
    write(used, methods, { analyses, table, filter: filterSentence(), remarks: textsOf(remarks), ...more }, task);
  if (tab === "timeline") {
    const timeline = order ? await timelineAlong(list, order, task) : await ask.timeline(graphs, undefined);
    return having(["timeline"], timeline.result.remarks, { order });
  }
  if (!byGroups) {
    const { remarks, merges } = await ask.overview(graphs);
    return having(["overview"], remarks, { cut: chosenCut(treeKey(merges)) });
  }
  const design = designOf();
  if (tab === "label") return having(["label"], [], { design: { unit: design.unit } });
  const test = await ask.testGroups(withFacts(graphs, factsFor(list, design)), design).catch(() => undefined);
  if (!test) return undefined;
  const { beforeSize, spread } = test.result;
  const [{ groups }, used] = [beforeSize.setting, beforeSize.coverage.graphs.map((graph) => list[graph] as ReadyEntry)];
  const analyses: (Analysis | false | undefined)[] = [
    "permanova",
    spread && "spread",
    hasContrasts(groups.length) && "contrasts",
    list.some(({ summary }) => summary) && (groups.length ? "ranks" : "trends"),
    list.some(isWhole) && areOnSameNodes(await circumstancesOf(list, task), source) && "edges",
  ];
  return having(
    analyses.flatMap((analysis) => analysis || []),
    beforeSize.remarks,
    { design },
    used,
  );
}

/** Undefined where the view has no result. `ofFit` are the remarks of the model fit, if that is on screen. */
export async function paragraphOfView(ofFit: Remark[], task: Task): Promise<string | undefined> {
  const [{ view, path }, entry] = [route.peek(), selected.peek()];
  if (view === "compare") return ofComparison(path[0], task);
  if (!entry || !isWhole(entry)) return undefined;
  if (view === "nodes") return ofNodes(entry, task);
  if (path[0] === "fit") return write([entry], [fitChoice()], { analyses: ["fit"], remarks: textsOf(ofFit) }, task);
  return path[0] === "reading" ? undefined : write([entry], [], { analyses: ["features"] }, task);
}
