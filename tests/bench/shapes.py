"""Shapes that could be slow or large, each beside a like one: normal noise round random centres, a label a class."""
from __future__ import annotations

from typing import Any

import numpy as np
import scipy.sparse

from harness import Bench, Timing
from labelling import accuracy, draw, predictions, write_labels

CENTRE_SPREAD = 3  # times the noise
LEAST_ACCURACY = 99
LAST_EXACT_ROWS = 13_416  # see usual_recall in lib/tune/recipe.c


def label(bench: Bench, name: str, truth: Any, options: str = "") -> tuple[Timing, float]:
    known = draw(truth, 1)[0]
    write_labels(bench.folder / "shape-known.csv", truth, known)
    timing = bench.seep(f"label {name} --labels shape-known.csv {options}", repeats=2)
    (bench.folder / name).unlink()
    return timing, accuracy(predictions(timing.result), truth, known)


def clusters(bench: Bench, rows: int, columns: int, classes: int, options: str = "") -> tuple[Timing, float]:
    random, truth = np.random.default_rng(0), np.arange(rows) % classes
    centres = CENTRE_SPREAD * random.standard_normal((classes, columns), np.float32)
    np.save(bench.folder / "shape.npy", centres[truth] + random.standard_normal((rows, columns), np.float32))
    return label(bench, "shape.npy", truth, options)


def check_pair(bench: Bench, work: str, hard: tuple[Timing, float], easy: tuple[Timing, float], most: float) -> None:
    ratio, score = hard[0].seconds / easy[0].seconds, min(hard[1], easy[1])
    bench.check(f"label, {work}", f"{hard[0].seconds:.3g} s against {easy[0].seconds:.3g} s: {ratio:.2f} times "
                f"(target {most:g}); accuracy {score:.1f}%", ratio <= most and score >= LEAST_ACCURACY)


def many_classes(bench: Bench) -> None:
    few, many = (clusters(bench, 50_000, 64, classes, "--save shape.seep") for classes in (10, 1000))
    check_pair(bench, "50,000 x 64 in 1,000 classes beside 10", many, few, 5)
    saved = bench.folder / "shape.seep"
    bench.check("label, 1,000 classes", f"{many[0].mebibytes:.0f} MiB (target 300); "
                f"a run of {saved.stat().st_size / 1e6:.0f} MB", many[0].mebibytes <= 300)
    saved.unlink()


def wide_rows(bench: Bench, rows: int = 1000, columns: int = 1 << 24) -> None:
    """A row has 10 of its class's 40 columns, and 20 of any."""
    random, truth = np.random.default_rng(0), np.arange(rows) % 5
    own = random.integers(columns, size=(5, 40))[truth[:, None], random.integers(40, size=(rows, 10))]
    used = np.hstack([own, random.integers(columns, size=(rows, 20))]).ravel()
    x = scipy.sparse.csr_matrix((np.ones(used.size, np.float32), (np.repeat(np.arange(rows), 30), used)),
                                (rows, columns))
    scipy.sparse.save_npz(bench.folder / "shape.npz", x)
    lines = (" ".join(f"{j + 1}:{value:g}" for j, value in zip(row.indices, row.data)) + "\n" for row in x)
    (bench.folder / "shape.svm").write_text("".join(lines))
    for name in "shape.npz", "shape.svm":
        timing, score = label(bench, name, truth)
        bench.check(f"label, 1,000 sparse rows of 2^24 columns, {name[-4:]}",
                    f"{timing.seconds:.3g} s, {timing.mebibytes:.0f} MiB (target 100); accuracy {score:.1f}%",
                    timing.mebibytes <= 100 and score >= LEAST_ACCURACY)


def run(bench: Bench) -> None:
    check_pair(bench, "50,000 x 512 in two clusters beside ten",
               clusters(bench, 50_000, 512, 2), clusters(bench, 50_000, 512, 10), 1.5)
    for rows in LAST_EXACT_ROWS, 20_000:
        check_pair(bench, f"{rows:,} x 512 in two clusters beside one row more",
                   clusters(bench, rows, 512, 2), clusters(bench, rows + 1, 512, 2), 1.5)
    many_classes(bench)
    wide_rows(bench)
