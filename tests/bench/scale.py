"""`label` on a million rows, and on a sparse matrix that could not be made dense."""
from __future__ import annotations

from typing import Any, Iterator

import numpy as np
import scipy.sparse

import data
from harness import Bench, Timing
from labelling import accuracy, draw, predictions, write_labels

SHIFTS = [(down, across) for down in (-1, 0, 1) for across in (-2, -1, 0, 1, 2)]


def each_shift(pixels: Any, shifts: list[tuple[int, int]], power: float = 1) -> Iterator[Any]:
    """The pictures in each shift, their brightness to a power, on the 128 leading principal axes of the pictures."""
    sample = pixels[:10000].astype(np.float32)
    axes = np.linalg.eigh(np.cov(sample.T))[1][:, :-129:-1].astype(np.float32)
    padded = np.pad((255 * (pixels / 255) ** power).astype("f4").reshape(-1, 28, 28), ((0, 0), (3, 3), (3, 3)))
    for down, across in shifts:
        yield (padded[:, 3 + down:31 + down, 3 + across:31 + across].reshape(-1, 784) - sample.mean(0)) @ axes


def shifted_fashion(pixels: Any) -> Any:
    return np.vstack(list(each_shift(pixels, SHIFTS)))


def documents(size: int, topics: int = 20, length: int = 100) -> tuple[Any, Any]:
    """Counts of `size` words in `size` documents: Zipf's law, with a fifth of the words in the topic's own order."""
    random = np.random.default_rng(0)
    truth = random.integers(topics, size=size)
    frequency = 1 / np.arange(10, size + 10)
    words = random.choice(size, (size, length), p=frequency / frequency.sum())
    orders = np.array([random.permutation(size) for _ in range(topics)])
    words[:, :length // 5] = orders[truth[:, None], words[:, :length // 5]]
    counts = scipy.sparse.csr_matrix((np.ones(words.size, np.float32), words.ravel(), length * np.arange(size + 1)),
                                     (size, size))
    counts.sum_duplicates()
    return counts, truth


def label(bench: Bench, name: str, truth: Any) -> tuple[Timing, float]:
    known = draw(truth, 5)[0]
    write_labels(bench.folder / "scale-known.csv", truth, known)
    timing = bench.seep(f"label {name} --labels scale-known.csv", repeats=2)
    return timing, accuracy(predictions(timing.result), truth, known)


def sparse_counts(bench: Bench) -> None:
    counts, truth = documents(100_000)
    scipy.sparse.save_npz(bench.folder / "documents.npz", counts, compressed=False)
    timing, score = label(bench, "documents.npz", truth)
    bench.check("label, sparse 100,000 x 100,000",
                f"{timing.seconds:.3g} s, {timing.mebibytes:.0f} MiB (dense would be 38,000), accuracy {score:.1f}%",
                timing.mebibytes < 3072)


def million_rows(bench: Bench) -> None:
    pixels, labels = data.fashion()
    truth = np.tile(labels, len(SHIFTS))
    rows = np.load(bench.folder / bench.save("million.npy", lambda: shifted_fashion(pixels)), mmap_mode="r")
    tenth = np.sort(np.random.default_rng(0).choice(len(truth), len(truth) // 10, replace=False))
    small, small_score = label(bench, bench.save("million-tenth.npy", lambda: rows[tenth]), truth[tenth])
    large, large_score = label(bench, "million.npy", truth)
    bench.check("label, a million rows beside a tenth of them",
                f"{large.seconds:.3g} s against {small.seconds:.3g} s (target 12 times); "
                f"accuracy {large_score:.1f}% against {small_score:.1f}% (target within 3)",
                large.seconds <= 12 * small.seconds and large_score >= small_score - 3)

    from pynndescent import NNDescent
    rows = np.array(rows)
    NNDescent(rows[:5000], n_neighbors=11, n_jobs=-1)
    theirs = bench.peer(lambda: NNDescent(rows, n_neighbors=11, n_jobs=-1).neighbor_graph)
    bench.compare("label, a million rows", large, "PyNNDescent's neighbours alone", theirs, 4, agrees=True,
                  most_mebibytes=1100)


def run(bench: Bench) -> None:
    sparse_counts(bench)
    million_rows(bench)
