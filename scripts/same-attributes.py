"""Compares, as NetworkX reads them, the node attributes of the GraphML files in a zip with those of the same names in a folder."""

import sys
from pathlib import Path
from zipfile import ZipFile

import networkx as nx

archive, same, names = ZipFile(sys.argv[1]), 0, set()
for name in archive.namelist():
    before, after = (dict(nx.read_graphml(file).nodes(data=True)) for file in (archive.open(name), Path(sys.argv[2], name)))
    same += before == after
    names.update(*after.values())
print(f"{same} of {len(archive.namelist())} graphs have the same values of {len(names)} attributes")
