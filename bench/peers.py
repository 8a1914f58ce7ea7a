"""The native side of the benchmark. `peers.py JOB FILE` does the job once for each line of its input, and
prints {"ms": ..., "answer": ...} each time.

Each stage goes to the fastest library for it, on all cores that the library uses. Moving data from one
library to the next is not timed, which favors this side.
"""

import json
import os
import sys
import zipfile
from functools import cache
from pathlib import Path
from time import perf_counter

import igraph
import networkit
import numpy as np
import pandas
from scipy import io, sparse, stats
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csgraph
from scipy.sparse.linalg import LinearOperator, eigsh
from scipy.spatial.distance import cdist, pdist, squareform
from sparse_dot_topn import sp_matmul_topn

# Of a large collection, the distances are made for this many graphs at a time, and checked for the first few.
STRIPE, CHECKED = 1000, 50


class Clock:
    def __init__(self):
        self.ms = 0

    def time(self, *rivals):
        """Counts the time of the fastest rival, and returns the first one's result."""
        results, times = [], []
        for work in rivals:
            start = perf_counter()
            results.append(work())
            times.append((perf_counter() - start) * 1000)
        self.ms += min(times)
        return results[0]


@cache
def load(path):
    graph = igraph.Graph.Read_Edgelist(path, directed=False).simplify()
    ends = np.array(graph.get_edgelist(), dtype=np.int32)
    upper = sparse.coo_matrix((np.ones(len(ends)), ends.T), shape=(graph.vcount(),) * 2)
    return graph, (upper + upper.T).tocsr()


def five_numbers(values):
    mean = values.mean()
    offsets = values - mean
    squares = offsets * offsets
    variance = squares.mean()
    if variance <= (1e-12 * mean) ** 2:
        return [np.median(values), mean, 0, 0, 0]
    skewness = squares @ offsets / len(values) / variance**1.5
    return [np.median(values), mean, variance**0.5, skewness, squares @ squares / len(values) / variance**2 - 3]


def signature(clock, path):
    graph, matrix = load(path)
    parsed = clock.time(lambda: networkit.graphio.EdgeListReader(" ", 0).read(path))
    clustering = np.array(
        clock.time(lambda: graph.transitivity_local_undirected(mode="zero"),
            lambda: networkit.centrality.LocalClusteringCoefficient(parsed, True).run(),
        )
    )
    degree = np.diff(matrix.indptr).astype(float)
    degree_sum, clustering_sum = clock.time(lambda: (matrix @ degree, matrix @ clustering))
    two_away = np.array(clock.time(lambda: graph.neighborhood_size(order=2, mindist=2)), dtype=float)
    triangles = np.round(clustering * degree * (degree - 1) / 2)
    columns = [degree, clustering, degree_sum / degree, clustering_sum / degree]
    columns += [degree + triangles, degree_sum - degree - 2 * triangles, two_away]
    return np.ravel(clock.time(lambda: [five_numbers(column) for column in columns])).tolist()


def top_k(clock, path):
    """The answer is the sum of all listed scores, which does not depend on how ties are broken."""
    _, matrix = load(path)
    unit = (sparse.diags(np.diff(matrix.indptr) ** -0.5) @ matrix).astype(np.float32).tocsr()
    flipped = unit.T.tocsr()
    # Each node also finds itself, or a twin in its place, with a score of 1.
    best = clock.time(lambda: sp_matmul_topn(unit, flipped, 11, sort=True, n_threads=os.cpu_count()))
    return [best.nnz - best.shape[0], float(best.data.sum(dtype=float)) - best.shape[0]]


def eig(clock, path):
    _, matrix = load(path)
    values = clock.time(lambda: eigsh(matrix, 10, which="LA", tol=1e-8, return_eigenvectors=False))
    return with_repeats(path, len(values))


@cache
def with_repeats(path, count):
    """ARPACK can miss copies of a repeated eigenvalue, so, untimed, search again beside those found."""
    _, matrix = load(path)
    values, vectors = eigsh(matrix, count, which="LA", tol=1e-10)
    while True:
        rest = LinearOperator(matrix.shape, lambda x: matrix @ x - vectors @ (values * (x @ vectors)))
        value, vector = eigsh(rest, 1, which="LA", tol=1e-10)
        best = sorted(values.tolist(), reverse=True)[:count]
        if value[0] <= best[-1] + 1e-7:
            return best
        values, vectors = np.append(values, value), np.hstack([vectors, vector])


def cluster(clock, path):
    """`path` is a table of signatures."""
    signatures = np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(4, 39))
    distances = clock.time(lambda: pdist(signatures, "canberra"))
    return (clock.time(lambda: linkage(distances, "average"))[:, 2] / 35).tolist()


def array(clock, path):
    loaders = {"npy": np.load, "npz": sparse.load_npz, "mat": lambda path: io.loadmat(path)["A"]}
    return [clock.time(lambda: sparse.coo_array(loaders[path[-3:]](path))).nnz // 2]


def attributes(clock, path):
    return [sum(clock.time(lambda: igraph.Graph.Read_GraphML(path)).vs["age"])]


def given(clock, path):
    with open(path) as file:
        columns = range(1, file.readline().count(",") + 1)
    table = clock.time(lambda: np.loadtxt(path, delimiter=",", skiprows=1, usecols=columns))
    return clock.time(lambda: linkage(squareform(table), "average"))[:, 2].tolist()


def netrd(clock, path):
    import networkx
    from netrd.distance.netsimile import feature_extraction, graph_signature

    graph = clock.time(lambda: networkx.read_edgelist(path, nodetype=int))
    terms = clock.time(lambda: graph_signature(feature_extraction(graph)))
    # netrd puts the mean before the median.
    return terms.reshape(7, 5)[:, [1, 0, 2, 3, 4]].ravel().tolist()


def outlier_scores(distances):
    """Each row's mean distance to its three nearest other graphs."""
    np.fill_diagonal(distances, np.nan)
    return np.sort(distances, axis=1)[:CHECKED, :3].mean(axis=1).tolist()


def matrices(clock, folder):
    def upper_half(path):
        matrix = pandas.read_csv(path, header=None).to_numpy()
        return matrix[upper]

    paths, upper = sorted(Path(folder).iterdir()), np.triu_indices(400, 1)
    return outlier_scores(clock.time(lambda: (1 - np.corrcoef([upper_half(path) for path in paths])) / 2))


def stripes(count):
    return [slice(start, start + STRIPE) for start in range(0, count, STRIPE)]


@cache
def described(path):
    """From a signature file: the graphs' groups, and each kind of descriptor as a table."""
    graphs = json.loads(Path(path).read_text())["graphs"]
    tables = {kind: np.array([graph["vectors"][kind] for graph in graphs]) for kind in graphs[0]["vectors"]}
    return np.array([graph["group"] for graph in graphs]), tables


def shape_distances(clock, rows, quantiles):
    """Only the calls of `cdist` are timed."""
    total = 0
    for feature in np.split(quantiles, 7, axis=1):
        feature = np.ascontiguousarray(feature)
        sizes = np.abs(feature).mean(axis=1)
        gaps = clock.time(lambda: cdist(feature[rows], feature, "cityblock"))
        total = total + gaps / 64 / (sizes[rows, None] + sizes + 0.05) / 7
    return total


def shape(clock, path):
    quantiles = described(path)[1]["shape"]
    return [outlier_scores(shape_distances(clock, rows, quantiles)) for rows in stripes(len(quantiles))][0]


def methods(clock, path):
    """The answer is the labeler's accuracy by the first three. The others only stand in for the time."""
    groups, tables = described(path)
    kinds = [("signature", "canberra"), ("signature", "cosine"), ("shape", None)]
    kinds += [("eig", "canberra"), ("fsm", "canberra"), ("fsm", "cosine")]
    accuracies = []
    for kind, metric in kinds:
        table, right = tables[kind], 0
        for rows in stripes(len(table)):
            found = clock.time(lambda: cdist(table[rows], table, metric)) if metric else shape_distances(clock, rows, table)
            np.fill_diagonal(found[:, rows], np.inf)
            right += (groups[found.argmin(axis=1)] == groups[rows]).sum()
        accuracies.append(right / len(table))
    for by_name in (edges, weights):
        by_name(clock, path.removesuffix(".signatures.json"))
    return accuracies[:3]


@cache
def edge_table(folder):
    """A row for each graph, with the weight of each pair of nodes; and which nodes each graph has."""
    lists = [np.loadtxt(path, delimiter=",", skiprows=1, dtype=int) for path in sorted(Path(folder).glob("*/*"))]
    graph, (a, b, weight) = np.repeat(range(len(lists)), [len(rows) for rows in lists]), np.vstack(lists).T
    side = max(a.max(), b.max()) + 1
    has = np.zeros((len(lists), side))
    has[graph, a] = has[graph, b] = 1
    pair = np.minimum(a, b) * side + np.maximum(a, b)
    return sparse.csr_array((weight.astype(float), (graph, pair)), shape=(len(lists), side * side)), has


def products(clock, table):
    """Of all graphs with all, of which the first stripe is returned."""
    flipped = table.T.tocsr()
    return [clock.time(lambda: table[rows] @ flipped)[:CHECKED].toarray() for rows in stripes(table.shape[0])][0]


def edges(clock, folder):
    table = edge_table(folder)[0].sign()
    both, sizes = products(clock, table), table.sum(axis=1)
    return outlier_scores(1 - both / (sizes[:CHECKED, None] + sizes - both))


def weights(clock, folder):
    """Two more products give each graph's sums over the nodes that it shares with each other."""
    table, has = edge_table(folder)
    product, both = products(clock, table), sparse.vstack([table, table * table]).tocsr()
    sets, set_of = np.unique(has, axis=0, return_inverse=True)
    count, side = has.shape
    own, others = np.zeros((2, CHECKED, len(sets))), np.zeros((2, count, CHECKED))
    for columns in stripes(len(sets)):
        masks = np.ascontiguousarray((sets[columns, :, None] * sets[columns, None, :]).reshape(-1, side * side).T)
        sums = clock.time(lambda: both @ masks).reshape(2, count, -1)
        own[:, :, columns] = sums[:, :CHECKED]
        for graph in np.flatnonzero((set_of[:CHECKED] >= columns.start) & (set_of[:CHECKED] < columns.stop)):
            others[:, :, graph] = sums[:, :, set_of[graph] - columns.start]
    shared = has[:CHECKED] @ has.T
    pairs, (sum_a, squares_a), (sum_b, squares_b) = shared * (shared - 1) / 2, own[:, :, set_of], others.swapaxes(1, 2)
    spread = np.sqrt((pairs * squares_a - sum_a**2) * (pairs * squares_b - sum_b**2))
    with np.errstate(invalid="ignore"):
        return outlier_scores((1 - (pairs * product - sum_a * sum_b) / spread) / 2)


def twins(clock, path):
    """The sum of every person's ten best scores, from the different rows alone. Nothing is timed."""
    table = pandas.read_csv(path)
    rows, counts = np.unique(pandas.crosstab(table.person, table.club).to_numpy(), axis=0, return_counts=True)
    scores = 1 - cdist(rows, rows, "cosine")
    best = [np.sort(np.repeat(row, np.minimum(counts, 11)))[-11:-1].sum() for row in scores]
    clubs = 1 - pdist(rows.T, "cosine", w=counts)
    return [10 * int(counts.sum()) + 2 * len(clubs), float(np.dot(best, counts) + 2 * clubs.sum())]


def shuffles(count):
    orders = np.random.default_rng(1).permuted(np.tile(np.arange(count), (1000, 1)), axis=1)
    orders[0] = np.arange(count)
    return orders


def basis(*columns):
    """Orthonormal columns that span these, and are orthogonal to the intercept."""
    return np.linalg.qr(np.column_stack([np.ones(len(columns[0])), *columns]))[0][:, 1:]


def dummies(groups):
    return np.equal.outer(groups, np.unique(groups)[1:]).astype(float)


def adjusted(clock, path):
    """All permutations of a test are one matrix product."""
    groups, tables = described(path)
    sizes = np.log([[graph["nodes"], graph["edges"]] for graph in json.loads(Path(path).read_text())["graphs"]])

    def residuals(square, columns):
        square = square - columns @ (columns.T @ square)
        return square - (square @ columns) @ columns.T

    def test(gower, columns, covariates, orders):
        left = residuals(gower, columns[:, :covariates]) if covariates else gower
        shuffled = columns.T[:, orders].reshape(-1, len(gower))
        forms = np.einsum("ij,ij->i", shuffled @ left, shuffled).reshape(columns.shape[1], -1)
        shares = forms[covariates:].sum(0) / (left.trace() - forms[:covariates].sum(0))
        return forms[covariates:, 0].sum() / gower.trace(), (shares >= shares[0]).mean()

    def work():
        gower = squareform(-0.5 * (pdist(tables["signature"], "canberra") / 35) ** 2)
        means, orders, term = gower.mean(0), shuffles(len(gower)), basis(dummies(groups))
        gower += means.mean() - means - means[:, None]
        spread = np.sqrt(residuals(gower, term).diagonal().clip(0))
        between = ((spread[orders] @ term) ** 2).sum(1)
        tests = [test(gower, term, 0, orders), test(gower, basis(sizes, dummies(groups)), 2, orders)]
        return [share for share, _ in tests], (between >= between[0]).mean()

    return clock.time(work)[0]


@cache
def connectomes(path, side=332):
    genotypes = pandas.read_csv(Path(path).with_name("participants.csv"), index_col=0).genotype
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name.endswith(".edgelist")]
        stack = np.zeros((len(names), side, side))
        for matrix, name in zip(stack, names):
            a, b, weights = np.loadtxt(archive.open(name)).T
            matrix[np.minimum(a, b).astype(int), np.maximum(a, b).astype(int)] = weights
    return stack, np.array([genotypes[Path(name).name.split("_")[0]] for name in names])


def edge_tests(clock, path):
    """The permutations are matrix products in single precision, fifty at a time."""
    stack, groups = connectomes(path)
    count, side, _ = stack.shape

    def work():
        a, b = np.nonzero(np.ptp(stack, axis=0))
        ranks = stats.rankdata(stack[:, a, b], axis=0) - (count + 1) / 2
        ranks /= np.linalg.norm(ranks, axis=0)
        term = basis(dummies(groups))
        effects = ((term.T @ ranks) ** 2).sum(0)
        stats.false_discovery_control(stats.chi2.sf(effects * (count - 1), term.shape[1]))
        bar = stats.chi2.isf(0.001, term.shape[1]) / (count - 1)
        ends = sparse.csr_array((np.ones(2 * len(a), np.float32), (np.r_[a, b], np.tile(np.arange(len(a)), 2))))
        single, sums, masses, first = ranks.T.astype(np.float32, order="C"), [], [], None
        for orders in shuffles(count).reshape(-1, 50, count):
            shares = sum(np.square(single @ column[orders].T) for column in term.T.astype(np.float32))
            sums.append(ends @ shares)
            pair, order = np.nonzero(shares > bar)
            # One graph holds a copy of the nodes for each permutation.
            links = (shares[pair, order] - bar, (a[pair] + side * order, b[pair] + side * order))
            _, sets = csgraph.connected_components(sparse.coo_array(links, shape=(50 * side,) * 2), directed=False)
            mass = np.bincount(sets[links[1][0]], links[0], 50 * side)[sets].reshape(50, side)
            masses.append(mass.max(1))
            first = first or int((sets[links[1][0]] == sets[mass[0].argmax()]).sum())
        sums, masses = np.hstack(sums), np.hstack(masses)
        p_values = (sums >= sums[:, :1]).mean(1), (masses >= masses[0]).mean()
        nodes = (np.bincount(a, effects, side) + np.bincount(b, effects, side)) / (side - 1)
        return [*np.sort(nodes)[::-1][:CHECKED], first], p_values

    return clock.time(work)[0]


if __name__ == "__main__":
    job, file = sys.argv[1:]
    for _ in sys.stdin:
        clock = Clock()
        answer = globals()[job.replace("-", "_")](clock, file)
        print(json.dumps({"ms": clock.ms, "answer": answer}), flush=True)
