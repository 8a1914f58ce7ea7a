"""Writes tests/compare/fixtures/scipy.json: small inputs, and what SciPy, NumPy and NetworkX make of them.

    python scripts/make-fixtures.py

The karate club is Zachary's (1977) and the kite Krackhardt's (1990), both as NetworkX ships them.
"""

import itertools
import json
from pathlib import Path

import networkx as nx
import numpy as np
from scipy import stats
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

random = np.random.default_rng(2012)


def features(graph):
    clustering = nx.clustering(graph)

    def row(node):
        neighbors, ego = list(graph[node]), {node, *graph[node]}
        leaving = list(nx.edge_boundary(graph, ego))
        return [
            len(neighbors),
            clustering[node],
            np.mean([graph.degree(other) for other in neighbors]),
            np.mean([clustering[other] for other in neighbors]),
            graph.subgraph(ego).number_of_edges(),
            len(leaving),
            len({outside for _, outside in leaving}),
        ]

    return np.array([row(node) for node in graph])


def p_values(a, b):
    effective = len(a) * len(b) / (len(a) + len(b))
    return [
        stats.mannwhitneyu(a, b, method="asymptotic").pvalue,
        stats.kstwobign.sf(stats.ks_2samp(a, b, method="asymp").statistic * effective**0.5),
    ]


def shape_distance(graphs):
    def term(feature):
        rows = [features(graph)[:, feature] for graph in graphs]
        is_count = feature not in (1, 3)
        rows = [np.quantile(np.log1p(row) if is_count else row, (np.arange(64) + 0.5) / 64) for row in rows]
        a, b = (row - row.mean() * is_count for row in rows)
        return abs(a - b).mean() / (abs(a).mean() + abs(b).mean() + 0.05)

    return np.mean([term(feature) for feature in range(7)])


def classics():
    graphs = nx.karate_club_graph(), nx.krackhardt_kite_graph()
    unit = lambda column: (column / np.linalg.norm(column)).astype(np.float32).astype(float)
    columns = zip(*(features(graph).T for graph in graphs))
    return {
        "edges": [list(graph.edges) for graph in graphs],
        "p": [p_values(unit(a), unit(b)) for a, b in columns],
        "shape": shape_distance(graphs),
    }


def samples(sizes, values, shift):
    a, b = (np.sort(random.integers(0, values, size)) for size in sizes)
    return {"samples": [a, b + shift], "p": p_values(a, b + shift)}


def tree(condensed):
    merges = hierarchy.linkage(condensed, "average")
    height = np.median(merges[:, 2])
    groups = hierarchy.fcluster(merges, height, "distance")
    return {"merges": merges, "order": hierarchy.leaves_list(merges), "height": height, "groups": groups}


def tied_tree(count, values):
    condensed = random.integers(0, values, count * (count - 1) // 2)
    return {"condensed": condensed, **tree(condensed.astype(float))}


def collection():
    """Vectors of ten under Canberra, with zeros, signs and repeats, in three groups."""
    groups = np.array([0, 0, 0, 0, 1, 1, 1, 2, 2, 2])
    vectors = np.round(random.normal(1, 1, (10, 10)) + 0.4 * random.normal(0, 1, (3, 10))[groups], 1)
    vectors[:, 3] = np.maximum(vectors[:, 3] - 1, 0).round(1)
    vectors[8] = vectors[9]
    condensed = pdist(vectors, "canberra") / 10
    centring = np.eye(10) - 0.1
    gower = -0.5 * centring @ squareform(condensed) ** 2 @ centring
    values, axes = np.linalg.eigh(gower)

    def r_squared(labels):
        design = np.eye(3)[list(labels)]
        return np.trace(design @ np.linalg.pinv(design) @ gower) / np.trace(gower)

    every_order = [p for p in itertools.product(range(3), repeat=10) if sorted(p) == list(groups)]
    explained = r_squared(groups)
    sizes = random.integers(10, 100, (10, 2))
    measures = [sizes[:, :1], sizes[:, 1:], 2 * sizes[:, 1:] / sizes[:, :1]]
    same = pdist(groups[:, None]) == 0
    return {
        "vectors": vectors,
        "labels": groups,
        "condensed": condensed,
        **tree(condensed),
        "points": (axes * np.sqrt(abs(values)))[:, :-3:-1],
        "shares": values[:-3:-1] / np.trace(gower),
        "rSquared": explained,
        "pseudoF": explained / 2 / ((1 - explained) / 7),
        "exactP": np.mean([r_squared(order) >= explained - 1e-12 for order in every_order]),
        "sizes": sizes,
        "sizeCorrelations": [np.corrcoef(pdist(measure), condensed)[0, 1] for measure in measures],
        "withinBetween": condensed[same].mean() / condensed[~same].mean(),
        "entropies": [stats.entropy(np.histogram(vector, 256)[0], base=2) for vector in vectors],
    }


def same_nodes(node_lists, density):
    """Two weighted graphs that list their nodes and edges in different orders."""
    graphs = []
    for nodes in node_lists:
        nodes = [str(node) for node in random.permutation(list(nodes))]
        pairs = [pair for pair in itertools.combinations(nodes, 2) if random.random() < density]
        graphs.append({"nodes": nodes, "edges": [(*pair, round(random.normal(0.5, 1), 2)) for pair in pairs]})
    a, b = ({frozenset(edge[:2]): edge[2] for edge in graph["edges"]} for graph in graphs)
    shared = sorted(set(node_lists[0]) & set(node_lists[1]))
    weights = [[graph.get(frozenset(pair), 0) for pair in itertools.combinations(shared, 2)] for graph in (a, b)]
    jaccard = len(a.keys() & b.keys()) / len(a.keys() | b.keys())
    return {"graphs": graphs, "edges": 1 - jaccard, "weights": (1 - np.corrcoef(weights)[0, 1]) / 2}


fixtures = {
    "classics": classics(),
    "samples": [samples(*case) for case in [((8, 5), 3, 0), ((40, 60), 5, 0), ((30, 30), 50, 15), ((50, 20), 4, 3)]],
    "tiedTrees": [tied_tree(*case) for case in [(2, 3), (7, 1), (9, 2), (12, 3), (20, 4), (30, 10), (30, 40)]],
    "collection": collection(),
    "sameNodes": [
        same_nodes(["abcdefgh", "abcdefgh"], 1),
        same_nodes(["abcdefghij", "abcdefghij"], 0.3),
        same_nodes(["abcdefg123", "cdefg12345xy"], 0.5),
    ],
}
compact = lambda value: json.dumps(value, default=lambda array: array.tolist(), separators=(",", ":"))
lines = ",\n".join(f'"{name}":{compact(value)}' for name, value in fixtures.items())
(Path(__file__).parent.parent / "tests/compare/fixtures/scipy.json").write_text(f"{{\n{lines}\n}}\n")
