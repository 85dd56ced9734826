"""Exact and approximate neighbours beside faiss and PyNNDescent, and the cost of sharding."""
from __future__ import annotations

from typing import Any

import numpy as np
import scipy.io
import scipy.sparse

import data
from harness import Bench, Missing

K = 10


def edges_of(bench: Bench, stream: str) -> Any:
    bench.seep(f"unpack W --format mtx {stream} -o knn.mtx")
    return scipy.io.mmread(bench.folder / "knn.mtx").tocsr()


def nearest_edges(graph: Any) -> Any:
    """Each row's K heaviest edges."""
    spans = zip(graph.indptr[:-1], graph.indptr[1:])
    return np.array([graph.indices[a:b][np.argsort(-graph.data[a:b], kind="stable")[:K]] for a, b in spans])


def recall(found: Any, truth: Any) -> float:
    return float((found[:, :, None] == truth[:, None, :]).any(axis=1).mean())


def word_counts(rows: int, words: int, length: int) -> Any:
    """Documents whose words follow Zipf's law, with three in ten drawn from one of twenty topics."""
    random = np.random.default_rng(1)
    frequency = 1 / np.arange(1, words + 1)
    word = random.choice(words, (rows, length), p=frequency / frequency.sum())
    word += (random.random(word.shape) < 0.3) * random.integers(0, 20, (rows, 1)) * (words // 20)
    places = np.repeat(np.arange(rows), length), word.ravel() % words
    return scipy.sparse.csr_matrix((np.ones(word.size, np.float32), places), shape=(rows, words))


def check_sharding(bench: Bench) -> None:
    whole = bench.seep("knn fashion.seep >/dev/null", threads=1)
    for count in 4, 16:
        shards = bench.seep(f"seq {count} | xargs -I I knn --shard I/{count} --compress never fashion.seep -o I.shard",
                            threads=1)
        stitch = bench.seep("stitch *.shard --compress never -o stitched.seep")
        agrees = bench.seep("rm *.shard; agree --tolerance 0 stitched.seep exact.seep && echo same || true").result
        bench.check(f"knn in {count} shards", f"{shards.seconds / whole.seconds:.2f} times the work of one run, "
                    f"{shards.mebibytes:.0f} MiB for {whole.mebibytes:.0f}; stitch {stitch.seconds:.2g} s",
                    agrees == "same\n")


def check_sparse(bench: Bench) -> None:
    scipy.sparse.save_npz(bench.folder / "counts.npz", word_counts(100_000, 100_000, 100), compressed=False)
    bench.seep("pack counts.npz | normalize --tf-idf --compress never -o counts.seep")
    ours = bench.seep("knn counts.seep >/dev/null")
    bench.check("knn, exact, 100,000 x 100,000 sparse", f"{ours.seconds:.3g} s, {ours.mebibytes:.0f} MiB",
                ours.mebibytes < 1024)


def run(bench: Bench) -> None:
    try:
        import faiss
        import pynndescent
    except ImportError as error:
        raise Missing(str(error)) from error
    rows = data.fashion()[0].astype(np.float32)
    unit = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    bench.seep(f"pack {bench.save('fashion-float32.npy', lambda: rows)} --compress never -o fashion.seep")

    def flat() -> Any:
        index = faiss.IndexFlatIP(unit.shape[1])
        index.add(unit)
        return index.search(unit, K + 1)[1]

    ours, theirs = bench.seep("knn -k 10 fashion.seep >/dev/null", repeats=2), bench.peer(flat)
    bench.seep("knn -k 10 fashion.seep --compress never -o exact.seep")
    truth = nearest_edges(edges_of(bench, "exact.seep"))
    bench.compare("knn -k 10, exact, Fashion", ours, "faiss flat", theirs, 5,
                  agrees=recall(theirs.result, truth) > 0.9999, flops=float(len(rows)) ** 2 * rows.shape[1])

    def descend(x: Any) -> Any:
        return pynndescent.NNDescent(x, n_neighbors=K + 6, random_state=1).neighbor_graph[0][:, :K + 1]

    descend(unit[:5000])
    ours, theirs = bench.seep("knn -k 10 --approximate fashion.seep >/dev/null", 3), bench.peer(lambda: descend(unit))
    bench.seep("knn -k 10 --approximate fashion.seep --compress never -o approximate.seep")
    found = recall(nearest_edges(edges_of(bench, "approximate.seep")), truth)
    bench.compare("knn -k 10 --approximate, Fashion", ours, "PyNNDescent", theirs, 1.5, agrees=found >= 0.98,
                  note=f"recall {found:.3f} against {recall(theirs.result, truth):.3f}")

    check_sharding(bench)
    check_sparse(bench)
