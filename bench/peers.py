"""The native side of the benchmark: `peers.py JOB FILE` prints {"ms": {stage: time}, "answer": ...}.

Each stage goes to the fastest library for it, on all cores that it can use. Moving data from one
library to the next is not timed, which favors this side.
"""

import json
import os
import sys
from time import perf_counter

import igraph
import networkit
import numpy as np
from scipy import io, sparse
from scipy.cluster.hierarchy import linkage
from scipy.sparse.linalg import LinearOperator, eigsh
from scipy.spatial.distance import pdist, squareform
from sparse_dot_topn import sp_matmul_topn

TRIES = 3
SLOW_MS = 2000


class Clock:
    def __init__(self):
        self.ms = {}

    def time(self, stage, *rivals):
        """Keeps the best time of any rival, and returns the first one's result."""
        results = []
        for work in rivals:
            for _ in range(TRIES):
                start = perf_counter()
                results.append(work())
                ms = (perf_counter() - start) * 1000
                self.ms[stage] = min(ms, self.ms.get(stage, ms))
                if ms > SLOW_MS:
                    break
        return results[0]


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
    parsed = clock.time("read", lambda: networkit.graphio.EdgeListReader(" ", 0).read(path))
    clustering = np.array(
        clock.time(
            "clustering",
            lambda: graph.transitivity_local_undirected(mode="zero"),
            lambda: networkit.centrality.LocalClusteringCoefficient(parsed, True).run(),
        )
    )
    degree = np.diff(matrix.indptr).astype(float)
    degree_sum, clustering_sum = clock.time("neighbor sums", lambda: (matrix @ degree, matrix @ clustering))
    two_away = np.array(clock.time("two-hop", lambda: graph.neighborhood_size(order=2, mindist=2)), dtype=float)
    triangles = np.round(clustering * degree * (degree - 1) / 2)
    columns = [degree, clustering, degree_sum / degree, clustering_sum / degree]
    columns += [degree + triangles, degree_sum - degree - 2 * triangles, two_away]
    return np.ravel(clock.time("aggregate", lambda: [five_numbers(column) for column in columns])).tolist()


def top_k(clock, path):
    """The answer is the sum of all listed scores, which does not depend on how ties are broken."""
    _, matrix = load(path)
    unit = (sparse.diags(np.diff(matrix.indptr) ** -0.5) @ matrix).astype(np.float32).tocsr()
    flipped = unit.T.tocsr()
    # Each node also finds itself, or a twin in its place, with a score of 1.
    best = clock.time("top-k", lambda: sp_matmul_topn(unit, flipped, 11, sort=True, n_threads=os.cpu_count()))
    return [best.nnz - best.shape[0], float(best.data.sum(dtype=float)) - best.shape[0]]


def eig(clock, path):
    _, matrix = load(path)
    values = clock.time("eigsh", lambda: eigsh(matrix, 10, which="LA", tol=1e-8, return_eigenvectors=False))
    return with_repeats(matrix, len(values))


def with_repeats(matrix, count):
    """ARPACK can miss copies of a repeated eigenvalue, so, untimed, search again beside those found."""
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
    distances = clock.time("pdist", lambda: pdist(signatures, "canberra"))
    return (clock.time("linkage", lambda: linkage(distances, "average"))[:, 2] / 35).tolist()


def array(clock, path):
    loaders = {"npy": np.load, "npz": sparse.load_npz, "mat": lambda path: io.loadmat(path)["A"]}
    return clock.time("read", lambda: sparse.coo_array(loaders[path[-3:]](path))).nnz // 2


def attributes(clock, path):
    return [sum(clock.time("read", lambda: igraph.Graph.Read_GraphML(path)).vs["age"])]


def given(clock, path):
    with open(path) as file:
        columns = range(1, file.readline().count(",") + 1)
    table = clock.time("read", lambda: np.loadtxt(path, delimiter=",", skiprows=1, usecols=columns))
    return clock.time("linkage", lambda: linkage(squareform(table), "average"))[:, 2].tolist()


def netrd(clock, path):
    import networkx
    from netrd.distance.netsimile import feature_extraction, graph_signature

    graph = clock.time("read", lambda: networkx.read_edgelist(path, nodetype=int))
    terms = clock.time("signature", lambda: graph_signature(feature_extraction(graph)))
    # netrd puts the mean before the median.
    return terms.reshape(7, 5)[:, [1, 0, 2, 3, 4]].ravel().tolist()


if __name__ == "__main__":
    job, file = sys.argv[1:]
    clock = Clock()
    jobs = {"signature": signature, "top-k": top_k, "eig": eig, "cluster": cluster, "array": array, "netrd": netrd}
    jobs |= {"attributes": attributes, "given": given}
    answer = jobs[job](clock, file)
    print(json.dumps({"ms": clock.ms, "answer": answer}))
