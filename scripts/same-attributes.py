"""Compares, as NetworkX reads them, the node attributes of the GraphML files in a zip with those of the same names in a folder."""

import sys
from pathlib import Path
from zipfile import ZipFile

import networkx as nx

archive, same, counts = ZipFile(sys.argv[1]), 0, set()
for name in archive.namelist():
    before, after = (dict(nx.read_graphml(file).nodes(data=True)) for file in (archive.open(name), Path(sys.argv[2], name)))
    # A blank is no value.
    same += after == {node: {key: value for key, value in data.items() if value != " "} for node, data in before.items()}
    keys = Path(sys.argv[2], name).read_text().count('for="node"')
    counts.add(keys)
print(f"{same} of {len(archive.namelist())} graphs have the same values of {min(counts)} attributes")
