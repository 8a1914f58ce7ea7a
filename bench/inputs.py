"""Writes one input of the benchmark: `inputs.py KIND OUT [EDGES]`, or `inputs.py FILE OUT`.
A folder becomes a zip.

A graph becomes a plain `u v` list of a simple graph, with no gaps in its ids. Generated ones are shuffled.
"""

import gzip
import random
import re
import shutil
import sys
import zipfile
from pathlib import Path

import igraph
import networkx
import numpy as np
from scipy import io, sparse
from scipy.spatial.distance import pdist, squareform

Graph = igraph.Graph
MODELS = {
    "barabasi-albert": lambda edges: Graph.Barabasi(edges // 5, 5),
    "erdos-renyi": lambda edges: Graph.Erdos_Renyi(edges // 5, m=edges),
    "watts-strogatz": lambda edges: Graph.Watts_Strogatz(1, edges // 5, 5, 0.1),
    "power-law": lambda edges: Graph.Static_Power_Law(edges // 4, edges, 2.1, finite_size_correction=False),
    "star": lambda edges: Graph.Star(edges + 1),
    "forest-fire": lambda edges: Graph.Forest_Fire(edges // 3, 0.3, 1),
}


def write(ends, out):
    with open(out, "w") as file:
        for start in range(0, len(ends), 1_000_000):
            file.write("".join(f"{a} {b}\n" for a, b in ends[start : start + 1_000_000].tolist()))


def without_gaps(ends):
    return np.unique(ends, return_inverse=True)[1].reshape(-1, 2)


def generated(kind, edges):
    if edges > 20_000_000:
        # Too many for igraph's lists: random pairs, of which a few repeat.
        return np.random.default_rng(1).integers(edges // 10, size=(edges, 2))
    ends = without_gaps(np.array(MODELS[kind](edges).simplify().get_edgelist()))
    return np.random.default_rng(1).permutation(ends.max() + 1)[ends]


def real(path):
    with (gzip.open if path.endswith(".gz") else open)(path, "rt") as file:
        ends = np.array(re.findall(r"^(\d+)[ \t,]+(\d+)", file.read(), re.MULTILINE), dtype=np.int64)
    ends = np.unique(np.sort(ends[ends[:, 0] != ends[:, 1]], axis=1), axis=0)
    return without_gaps(ends)


def collection(out, count):
    """Small graphs of four models, in graph6."""
    with open(out, "wb") as file:
        for index in range(count):
            graph = MODELS[list(MODELS)[index % 4]](random.randrange(150, 500)).simplify()
            file.write(networkx.to_graph6_bytes(graph.to_networkx(), header=False))


def labelled(out, count):
    """Small weighted graphs on numbered nodes, as edge lists in a folder for each of four models."""
    draws = np.random.default_rng(1)
    for index in range(count):
        model = list(MODELS)[index % 4]
        ends = MODELS[model](random.randrange(150, 500)).simplify().get_edgelist()
        rows = (f"{a},{b},{weight}\n" for (a, b), weight in zip(ends, draws.integers(1, 10, len(ends))))
        (Path(out) / model).mkdir(parents=True, exist_ok=True)
        (Path(out) / model / f"g{index:05}.csv").write_text("source,target,weight\n" + "".join(rows))


def matrices(out, count, side=400):
    """A folder of correlation matrices on the same nodes, as a brain study has them."""
    draws = np.random.default_rng(1)
    common = draws.normal(size=(side, 12))
    Path(out).mkdir()
    for index in range(count):
        signals = (common + draws.normal(size=common.shape)) @ draws.normal(size=(12, 200))
        np.savetxt(Path(out) / f"subject{index:04}.csv", np.corrcoef(signals), fmt="%.6f", delimiter=",")


def study(out, count, side=332):
    """Connectomes in a zip file, and their table. Each of four genotypes has one node with heavier edges."""
    draws, pairs = np.random.default_rng(1), np.column_stack(np.triu_indices(side, 1))
    common = draws.normal(1, 2, len(pairs))
    Path(out).mkdir()
    with zipfile.ZipFile(Path(out) / "connectomes.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for index in range(count):
            weights = np.exp(common + draws.normal(size=len(pairs)) + 2 * (pairs == index % 4).any(axis=1)).astype(int)
            rows = (f"{a} {b} {weight}\n" for (a, b), weight in zip(pairs.tolist(), weights.tolist()) if weight)
            archive.writestr(f"sub-{index}_dti.edgelist", "".join(rows))
    rows = (f"sub-{index},{'ABCD'[index % 4]}\n" for index in range(count))
    (Path(out) / "participants.csv").write_text("participant_id,genotype\n" + "".join(rows))


def weighted(out, edges):
    """A small world whose edges have weights and times."""
    ends, draws = generated("watts-strogatz", edges), np.random.default_rng(1)
    table = np.column_stack([ends, draws.integers(1, 1000, len(ends)), draws.integers(0, 10**6, len(ends))])
    np.savetxt(out, table, fmt="%d", delimiter=",", header="source,target,weight,time", comments="")


def two_mode(out, rows, hubs=8):
    """Each row belongs to some of a few hubs."""
    members = np.argwhere(np.random.default_rng(1).random((rows, hubs)) < 0.3)
    with open(out, "w") as file:
        file.write("person,club\n" + "".join(f"p{row},club{hub}\n" for row, hub in members.tolist()))


def array(kind, edges, out):
    """A weighted matrix, as NumPy or MATLAB saves it. A dense one is half full."""
    side, draws = (int((4 * edges) ** 0.5) if kind == "dense-npy" else edges // 5), np.random.default_rng(1)
    upper = sparse.triu(sparse.random_array((side, side), density=2 * edges / side**2, rng=draws), 1)
    matrix = (upper + upper.T).tocsr()
    with open(out, "wb") as file:
        if kind == "dense-npy":
            np.save(file, matrix.toarray())
        elif kind == "sparse-npz":
            sparse.save_npz(file, matrix)
        else:
            io.savemat(file, {"A": matrix}, do_compression=True)


def attributed(edges, out):
    """GraphML with a whole number, a real one, a class and a unique text for each node."""
    graph = igraph.Graph.Barabasi(edges // 3, 3)
    nodes = range(graph.vcount())
    graph.vs["age"] = [random.randrange(90) for _ in nodes]
    graph.vs["size"] = [random.random() for _ in nodes]
    graph.vs["team"] = [f"team {random.randrange(12)}" for _ in nodes]
    graph.vs["mail"] = [f"user{node}@example.org" for node in nodes]
    graph.write_graphml(out)


def distances(count, out):
    table = squareform(pdist(np.random.default_rng(1).random((count, 8))))
    with open(out, "w") as file:
        print("", *(f"g{row}" for row in range(count)), sep=",", file=file)
        for row, values in enumerate(table):
            print(f"g{row}", *(f"{value:.9f}" for value in values), sep=",", file=file)


if __name__ == "__main__":
    random.seed(1)
    kind, out, *size = sys.argv[1:]
    if Path(kind).is_dir():
        Path(shutil.make_archive(out, "zip", kind)).rename(out)
    elif kind in ("collection", "labelled", "matrices", "study", "weighted", "two-mode"):
        globals()[kind.replace("-", "_")](out, int(size[0]))
    elif kind in ("attributed", "distances"):
        globals()[kind](int(size[0]), out)
    elif kind in ("dense-npy", "sparse-npz", "sparse-mat"):
        array(kind, int(size[0]), out)
    else:
        write(generated(kind, int(size[0])) if kind in MODELS else real(kind), out)
