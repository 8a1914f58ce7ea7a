"""Checks that NetworkX reads each exported GraphML file in a folder as the graph that the JSON beside it describes."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import networkx as nx


def name(written):
    """XML cannot hold control characters, so those alone are escaped in it."""
    return "" if written == "_x_" else re.sub("_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), written)


def fault(facts, graph):
    names, count = facts["names"], len(facts["ends"])
    if [name(node) for node in graph] != names:
        return "the names differ"
    if [side for _, side in graph.nodes(data="bipartite")] != (facts["sides"] or [None] * len(names)):
        return "the sides differ"
    values = zip(facts["weights"] or [None] * count, facts["times"] or [None] * count)
    arcs = Counter((names[a], names[b], *rest) for (a, b), rest in zip(facts["ends"], values))
    found = Counter((name(a), name(b), data.get("weight"), data.get("time")) for a, b, data in graph.edges(data=True))
    if graph.is_directed():
        return None if found == arcs and facts["direction"] != "undirected" else "the arcs differ"

    def both_ways(edges):
        return edges + Counter({(b, a, *rest): n for (a, b, *rest), n in edges.items() if a != b})

    # An edge that the graph lists both ways is one edge.
    same = both_ways(found) in (arcs, both_ways(arcs)) or both_ways(found).keys() == arcs.keys()
    return None if same and facts["direction"] != "directed" else "the edges differ"


paths = sorted(Path(sys.argv[1]).glob("*.graphml"))
faults = [(path, fault(json.loads(path.with_suffix(".json").read_text()), nx.read_graphml(path))) for path in paths]
faults = [f"{path}: {fault}" for path, fault in faults if fault]
print(*faults[:10], f"NetworkX reads {len(paths) - len(faults)} of {len(paths)} GraphML files as the same graph", sep="\n")
sys.exit(1 if faults or not paths else 0)
