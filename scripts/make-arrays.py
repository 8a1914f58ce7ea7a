"""Writes tests/read/fixtures with NumPy and SciPy: one small graph, saved in many ways."""

from pathlib import Path

import numpy as np
from scipy import io, sparse

OUT = Path(__file__).parent.parent / "tests/read/fixtures"
OUT.mkdir(exist_ok=True)

A = np.array([[0, 2, 0, 0], [0, 0, 3, 0], [5, 0, 0, 0], [0, 0, 7, 0]])
NAMES = ["Ada", "Bo", "Cy", "Zoë"]
STACK = np.stack([A, 2 * A, 3 * A])


def cells(items):
    array = np.empty(len(items), dtype=object)
    for at, item in enumerate(items):
        array[at] = item
    return array


for name, array in {
    "int16": A.astype("<i2"),
    "big-endian": A.astype(">f8"),
    "half": A.astype("f2"),
    "fortran": np.asfortranarray(A.astype("f4")),
    "bool": A > 0,
    "stack-first": STACK,
    "stack-last": STACK.transpose(1, 2, 0),
    "cube": np.stack([A, 2 * A, 3 * A, 4 * A]),
    "edge-index": np.array(np.nonzero(A)),
    "objects": np.array(sparse.csr_array(A), dtype=object),
    "records": np.zeros(2, dtype=[("source", "i4"), ("target", "i4")]),
}.items():
    np.save(OUT / f"{name}.npy", array)

for kind in ["csr", "csc", "coo", "dia"]:
    sparse.save_npz(OUT / f"{kind}.npz", sparse.coo_matrix(A).asformat(kind), compressed=kind == "csr")
np.savez_compressed(OUT / "named.npz", adjacency=A, labels=NAMES, coordinates=np.linspace(0, 1, 12).reshape(4, 3))
np.savez(OUT / "geometric.npz", x=np.eye(6), edge_index=np.nonzero(A), edge_weight=A[A > 0], num_nodes=6)

io.savemat(OUT / "web.mat", {"web": np.ones((5, 6)), "cov": np.ones((2, 2))})
io.savemat(OUT / "subjects.mat", {"W": STACK.transpose(1, 2, 0), "ids": cells(["s7", "s8", "s9"])})
io.savemat(OUT / "plain.mat", {"A": A.astype(float)})
io.savemat(OUT / "sparse.mat", {"A": sparse.csc_matrix(A.astype(float)), "local_info": np.ones((4, 7))})
io.savemat(OUT / "sparse-v4.mat", {"A": sparse.csc_matrix(A.astype(float))}, format="4")
io.savemat(OUT / "struct.mat", {"Problem": {"title": "toy", "A": sparse.csc_matrix(A.astype(float)), "id": 7}})
io.savemat(OUT / "named.mat", {"W": A.astype("i4"), "regions": cells(NAMES)}, do_compression=True)
io.savemat(OUT / "stack.mat", {"W": STACK.transpose(1, 2, 0).astype("f4")})
io.savemat(OUT / "cells.mat", {"subjects": cells(list(STACK))})
io.savemat(OUT / "two.mat", {"SC": A, "FC": 2 * A})
