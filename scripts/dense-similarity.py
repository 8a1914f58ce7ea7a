"""The full node similarity matrix by NumPy, as one JSON list with null for no score.

    dense-similarity.py FILE cosine|pearson undirected|out|in [--weighted]

FILE is GML, or a two-mode KONECT list. Nodes are in file order.
"""

import json
import sys

import igraph
import numpy as np

path, measure, direction, *weighted = sys.argv[1:]
if path.endswith(".gml"):
    graph = igraph.Graph.Read_GML(path)
    names = [name for name in ("weight", "value") if name in graph.es.attributes()]
    ends, weights = graph.get_edgelist(), graph.es[names[0]] if names else None
    sides = np.zeros(graph.vcount())
else:
    nodes = {}
    rows = np.loadtxt(path, comments="%", dtype=int)
    ends, weights = [[nodes.setdefault((side, end), len(nodes)) for side, end in enumerate(row)] for row in rows], None
    sides = np.array([side for side, _ in nodes])

matrix = np.zeros((len(sides), len(sides)))
np.add.at(matrix, tuple(np.array(ends).T), weights if weighted and weights else 1)
np.fill_diagonal(matrix, 0)
matrix = {"out": matrix, "in": matrix.T, "undirected": matrix + matrix.T}[direction]
if not (weighted and weights):
    matrix = (matrix != 0).astype(float)

scores = np.full(matrix.shape, np.nan)
with np.errstate(invalid="ignore", divide="ignore"):
    for side in set(sides):
        own = sides == side
        vectors = matrix[own][:, ~own if sides.any() else own]
        norms = np.linalg.norm(vectors, axis=1)
        scores[np.ix_(own, own)] = np.corrcoef(vectors) if measure == "pearson" else vectors @ vectors.T / np.outer(norms, norms)
print(json.dumps([None if np.isnan(score) else score for score in scores.ravel().tolist()]))
