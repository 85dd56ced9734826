"""label on 100,000 cells by 20,000 genes at 5% density, beside scanpy's normalise, PCA and neighbours.

SCANPY_PYTHON names a Python that has scanpy.
"""
from __future__ import annotations

import csv
import io
import os
import subprocess
from pathlib import Path

import h5py
import numpy as np
import scipy.sparse

from harness import Bench, Missing, Timing

CELLS, GENES, TYPES, BLOCK = 100_000, 20_000, 20, 1000


def write_cells(path: Path) -> None:
    """Cell i is of type i mod TYPES, in which one gene in fifty is four times as common."""
    random = np.random.default_rng(1)
    rates = random.lognormal(0, 1.5, GENES) * np.where(random.random((TYPES, GENES)) < 0.02, 4, 1)
    pools = np.array([random.choice(GENES, 1 << 19, p=rate / rate.sum()) for rate in rates], np.int32)
    with h5py.File(path, "w") as file:
        x, pointers = file.create_group("X"), [np.zeros(1, np.int64)]
        x.attrs.update({"encoding-type": "csr_matrix", "encoding-version": "0.1.0", "shape": (CELLS, GENES)})
        for name, kind in ("data", "f4"), ("indices", "i4"):
            x.create_dataset(name, (0,), kind, maxshape=(None,), chunks=(1 << 16,))
        for _ in range(CELLS // BLOCK):
            rows = np.repeat(np.arange(BLOCK), random.integers(600, 2060, BLOCK))
            genes = pools[rows % TYPES, random.integers(0, pools.shape[1], len(rows))]
            block = scipy.sparse.csr_matrix((np.ones(len(rows), "f4"), (rows, genes)), (BLOCK, GENES))
            before = pointers[-1][-1]
            for name in "data", "indices":
                x[name].resize((before + block.nnz,))
                x[name][before:] = getattr(block, name)
            pointers.append(before + block.indptr[1:].astype(np.int64))
        x["indptr"] = np.concatenate(pointers).astype("i4")  # scanpy needs the type of the indices
        for frame, count in ("obs", CELLS), ("var", GENES):
            names = [f"{frame}{i}" for i in range(count)]
            file.create_dataset(f"{frame}/_index", data=names, dtype=h5py.string_dtype())
            file[frame].attrs.update({"encoding-type": "dataframe", "encoding-version": "0.2.0", "_index": "_index",
                                      "column-order": []})


# Prints the seconds taken, with the file already read and the code already compiled.
SCANPY = """
import sys, time, scanpy

def neighbours(data):
    scanpy.pp.normalize_total(data, target_sum=1e4)
    scanpy.pp.log1p(data)
    scanpy.pp.highly_variable_genes(data, n_top_genes=2000, subset=True)
    scanpy.pp.pca(data, 50)
    scanpy.pp.neighbors(data)

data = scanpy.read_h5ad(sys.argv[1])
neighbours(data[:10_000].copy())
started = time.perf_counter()
neighbours(data)
print(time.perf_counter() - started)
"""


def run(bench: Bench) -> None:
    path = bench.folder / "cells.h5ad"
    write_cells(path)
    (bench.folder / "cells.csv").write_text("id,label\n" + "".join(f"obs{i},{i % TYPES}\n" for i in range(3 * TYPES)))
    try:
        ours = bench.seep("label cells.h5ad --labels cells.csv")
        rows = csv.DictReader(io.StringIO(ours.result))
        right = np.mean([row["label"] == str(i % TYPES) for i, row in enumerate(rows)])
        bench.check("label, 100,000 cells", f"{ours.seconds:.3g} s, {ours.mebibytes:.0f} MiB (target 2048), "
                    f"{100 * right:.1f}% right (target 95)", ours.mebibytes < 2048 and right >= 0.95)

        if "SCANPY_PYTHON" not in os.environ:
            raise Missing("to compare with scanpy, set SCANPY_PYTHON to a Python that has it")
        theirs = Timing(float(subprocess.check_output([os.environ["SCANPY_PYTHON"], "-c", SCANPY, path])))
        bench.compare("label, 100,000 cells", ours, "scanpy", theirs, 5, agrees=right >= 0.95, most_mebibytes=2048)
    finally:
        path.unlink()
