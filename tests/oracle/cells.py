"""Single-cell files written with h5py, by anndata's and 10x's specifications, and what seep makes of them.

    python3 -m cells        writes the files of normalize-cells.bats, with the streams that they should give
"""
import gzip
from pathlib import Path

import h5py
import numpy as np
import scipy.io
import scipy.sparse as sp

import seepstream

RNG = np.random.default_rng(0)
CELLS, GENES, TYPES = 240, 450, np.array(["B cell", "T, naive", "=NK"])
KIND = np.arange(CELLS) % 3
RATE = RNG.gamma(1, 0.3, GENES) * np.where(RNG.random((3, GENES)) < 0.1, 8, 1)
COUNTS = RNG.poisson(RATE[KIND] * RNG.uniform(0.5, 3, (CELLS, 1))).astype("f4")
COUNTS[:, 7] = 0
COUNTS[-1, -1] = 300
LOGGED = np.log1p(1e4 * COUNTS.astype(float) / COUNTS.sum(1, keepdims=True))
SCALED = ((LOGGED - LOGGED.mean(0)) / (LOGGED.std(0) + 1e-9)).astype("f4")
BARCODES = [f"AAC{i}-1" for i in range(CELLS)]
NAMES, IDS = [f"g{j}" for j in range(GENES)], [f"E{j}" for j in range(GENES)]
KNOWN = np.arange(CELLS) < 9


def put(group, name, value, encoding=None, **options):
    if sp.issparse(value):
        parts = dict(data=value.data, indices=value.indices, indptr=value.indptr)
        put(group, name, parts, f"{value.format}_matrix", **options)
        group[name].attrs["shape"] = value.shape
    elif isinstance(value, dict):
        for key, part in value.items():
            put(group.require_group(name), key, part, **options)
    else:
        kind = h5py.string_dtype() if isinstance(value, list) else None
        group.create_dataset(name, data=value, dtype=kind, **options)
    if encoding:
        group[name].attrs["encoding-type"] = encoding


def h5ad(path, x, cells=BARCODES, genes=NAMES, **options):
    f = h5py.File(path, "w")
    put(f, "X", x, **options)
    for frame, index in ("obs", cells), ("var", genes):
        put(f, frame, {"index": list(index)}, "dataframe")
        f[frame].attrs["_index"] = "index"
    return f


def expect(name, x):
    seepstream.write(f"{name}.want", X=x)


def write_anndata():
    with h5ad("csr.h5ad", sp.csr_matrix(COUNTS), compression="gzip") as f:
        put(f, "obs/type", dict(codes=np.where(KNOWN, KIND, -1).astype("i1"), categories=list(TYPES)), "categorical")
        put(f, "obs/nullable", dict(values=list(TYPES[KIND]), mask=~KNOWN), "nullable-string-array")
        put(f, "obs/number", dict(values=KIND + 2**60, mask=~KNOWN), "nullable-integer")
        put(f, "obs", {"old": np.where(KNOWN, KIND, -1), "__categories/old": list(TYPES), "truth": list(TYPES[KIND])})
        put(f, "obs", {"real": np.where(KNOWN, KIND, np.nan), "flag": KIND == 0, "serial": np.arange(CELLS) + 1000})
        put(f, "obs/wild", dict(codes=KIND + 1, categories=list(TYPES)), "categorical")
        put(f, "layers", {"logged": sp.csc_matrix(LOGGED), "scaled": SCALED, "cpm": (1e6 * COUNTS.T / COUNTS.sum(1)).T})
        put(f, "layers/shares", (COUNTS.T.astype(float) / COUNTS.sum(1)).T)
        put(f, "layers/uncentred", sp.csr_matrix((LOGGED / (LOGGED.std(0, ddof=1) + 1e-9)).astype("f4")))
        put(f, "obsm/X_pca", SCALED @ np.linalg.svd(SCALED, False)[2][:20].T)
        expect("pca", f["obsm/X_pca"][:])
        put(f, "obsp/ring", sp.csr_matrix(np.roll(np.eye(CELLS), 1, 0)))
        put(f, "raw", {"X": sp.csr_matrix(COUNTS[:, :5]), "var": {"_index": ["a", "b", "a", "a-1", "a"]}})
    backwards = sp.csr_matrix(COUNTS[:, ::-1].astype("i8"))
    backwards.indices = GENES - 1 - backwards.indices
    for name, x in ("csc", sp.csc_matrix(COUNTS)), ("dense", COUNTS.astype(">f8")), ("unsorted", backwards):
        h5ad(f"{name}.h5ad", x).close()
    for name, x in ("counts", COUNTS), ("logged", LOGGED), ("scaled", SCALED), ("raw", COUNTS[:, :5]):
        expect(name, x)
    order = RNG.permutation(GENES)
    order = order[order != 7]
    shuffled = sp.csr_matrix(np.c_[COUNTS[:, order], KIND * 99])
    h5ad("shuffled.h5ad", shuffled, genes=[*np.array(NAMES)[order], "new"]).close()
    h5ad("reversed.h5ad", sp.csr_matrix(COUNTS[::-1, ::-1]), BARCODES[::-1], NAMES[::-1]).close()
    h5ad("by-id.h5ad", sp.csr_matrix(COUNTS), genes=IDS).close()
    h5ad("half.h5ad", COUNTS[:, :200], genes=NAMES[:200]).close()
    h5ad("twins.h5ad", COUNTS, ["twin"] * CELLS).close()
    expect("stacked", np.r_[COUNTS[:, :200], COUNTS[:, :200]])


def write_tenx():
    by_cell = sp.csr_matrix(np.c_[KIND + 5, COUNTS].astype("i4"))
    types = ["Antibody Capture"] + ["Gene Expression"] * GENES
    with h5py.File("v3.h5", "w") as f:
        put(f, "matrix", by_cell)
        put(f, "matrix", dict(shape=np.array([GENES + 1, CELLS]), barcodes=np.bytes_(BARCODES), features=dict(
            id=np.bytes_(["x", *IDS]), name=np.bytes_(["CD3", *NAMES]), feature_type=np.bytes_(types))))
    for path, genomes in ("v2.h5", ["hg19"]), ("genomes.h5", ["hg19", "mm10"]):
        with h5py.File(path, "w") as f:
            for genome in genomes:
                put(f, genome, by_cell[:, 1:])
                put(f, genome, dict(shape=np.array([GENES, CELLS]), barcodes=np.bytes_(BARCODES), genes=np.bytes_(IDS),
                                    gene_names=np.bytes_(NAMES)))
    for folder in "v2/hg19", "v3":
        Path(folder).mkdir(parents=True)
        Path(folder, "barcodes.tsv").write_text("\n".join(BARCODES) + "\n")
    Path("v2/hg19/genes.tsv").write_text("".join(f"{i}\t{name}\n" for i, name in zip(IDS, NAMES)))
    Path("v3/features.tsv").write_text("\r\n".join(map("\t".join, zip(["x", *IDS], ["CD3", *NAMES], types))))
    # In the order of the genes, and long enough to be read in several pieces.
    scipy.io.mmwrite("v2/hg19/matrix.mtx", sp.csr_matrix(COUNTS.T.astype(float)), precision=30)
    scipy.io.mmwrite("v3/matrix.mtx", by_cell.T)
    for path in list(Path("v3").iterdir()):
        Path(f"{path}.gz").write_bytes(gzip.compress(path.read_bytes(), 1))
        path.unlink()


def write_bad():
    def changed(name, gone):
        f = h5ad(f"{name}.h5ad", sp.csr_matrix(COUNTS))
        del f[gone]
        return f

    h5ad("lzf.h5ad", COUNTS, compression="lzf").close()
    with changed("link", "X") as f:
        f["hidden"] = h5py.ExternalLink("dense.h5ad", "/")
        f["X"] = h5py.SoftLink("/hidden/X")
    with changed("external", "X") as f:
        f.create_dataset("X", data=COUNTS, external="values.bin")
    with changed("virtual", "X") as f:
        layout = h5py.VirtualLayout(COUNTS.shape, "f8")
        layout[:] = h5py.VirtualSource("dense.h5ad", "X", COUNTS.shape)
        f.create_virtual_dataset("X", layout)
    with h5ad("lie-shape.h5ad", sp.csr_matrix(COUNTS)) as f:
        f["X"].attrs["shape"] = 10**9, GENES
    lies = ("dense", "X", (10**6, 10**6)), ("data", "X/data", (10**11,)), ("names", "obs/index", (10**9,))
    for name, path, shape in lies:
        with changed(f"lie-{name}", path) as f:
            f.create_dataset(path, shape, "f4", chunks=(10,) * len(shape))[(0,) * len(shape)] = 1
    with h5ad("outside.h5ad", sp.csr_matrix(COUNTS)) as f:
        f["X/indices"][5] = GENES
    h5ad("nan.h5ad", np.where(COUNTS == 300, np.nan, COUNTS)).close()


def prepared(kept):
    """What normalize-cells should give, by its manual."""
    mean, variance = LOGGED.mean(0), LOGGED.var(0)
    order = np.flatnonzero(variance)[np.argsort(mean[variance > 0], kind="stable")]
    excess = np.full(GENES, -np.inf)
    for genes in np.split(order, np.arange(1, 20) * len(order) // 20):
        excess[genes] = variance[genes] - np.sort(variance[genes] / mean[genes])[len(genes) // 2] * mean[genes]
    chosen = np.sort(np.argsort(-excess)[:kept])
    return (np.minimum(LOGGED, mean + 10 * variance**0.5)[:, chosen] / variance[chosen] ** 0.5).astype("f4")


if __name__ == "__main__":
    write_anndata()
    write_tenx()
    write_bad()
    expect("prepared", prepared(100))
    expect("prepared-all", prepared(COUNTS.any(0).sum()))
