"""accuracy.py [--raw] [SET...]: the benchmark sets of seep-accuracy(7). --raw stands for `--features raw`."""
from __future__ import annotations

import csv
import sys
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize, scale

import panel
from harness import Bench, Missing
from labelling import accuracy, draw, local_graph, predictions, write_labels

LABELS_A_CLASS = (1, 3, 5)


def recorded_peers(name: str) -> Any:
    """The best peer without and with sizes, a column for each number of labels; empty if the set has no record."""
    with open(Path(__file__).with_name("peers.tsv")) as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["set"] == name]
    return np.array([(row["best"], row["best_with_sizes"]) for row in rows], float).T


def computed_peers(rows: Any, truth: Any, is_graph: bool) -> Any:
    """The same for label spreading, Laplace learning and Poisson learning, none of which uses the sizes."""
    if not is_graph:
        search = NearestNeighbors(n_neighbors=10).fit(scale(rows) if rows.shape[1] < 50 else normalize(rows))
        rows = local_graph(*search.kneighbors()[::-1])
    weights = rows.toarray()
    degree, identity = np.maximum(weights.sum(1), 1e-9), np.eye(len(truth))
    green = np.linalg.inv(np.diag((1 + 1e-6) * degree) - weights)
    spread = np.linalg.inv(identity - 0.9 * weights / np.sqrt(np.outer(degree, degree)))

    def scores(known: Any) -> list[float]:
        y, near = identity[truth[known], :truth.max() + 1], green[:, known]
        solutions = spread[:, known] @ y, near @ np.linalg.solve(near[known], y), near @ (y - y.mean(0))
        return [accuracy(solution.argmax(1), truth, known) for solution in solutions]

    return np.array([[np.mean([scores(known) for known in draw(truth, n, 10)], 0).max() for n in LABELS_A_CLASS]] * 2)


def ours(bench: Bench, rows: Any, truth: Any, is_graph: bool, options: str) -> Any:
    """Views and graphs depend on the labels only through the number of classes, so one run serves every draw."""
    name = "panel.npz" if scipy.sparse.issparse(rows) else "panel.npy"
    (scipy.sparse.save_npz if scipy.sparse.issparse(rows) else np.save)(bench.folder / name, rows.astype(np.float32))
    sizes = "".join(f"{label},{count}\n" for label, count in enumerate(np.bincount(truth)))
    (bench.folder / "panel-sizes.csv").write_text("label,count\n" + sizes)
    write_labels(bench.folder / "panel-known.csv", truth, draw(truth, 1)[0])
    bench.seep(f"label {'--graph' * is_graph} {name} --labels panel-known.csv {options} --save panel.seep")

    def scores(known: Any) -> list[float]:
        write_labels(bench.folder / "panel-known.csv", truth, known)
        runs = (bench.seep(f"label panel.seep --replace-labels --labels panel-known.csv {more}", weigh=False)
                for more in ("", "--sizes panel-sizes.csv"))
        return [accuracy(predictions(run.result), truth, known) for run in runs]

    return np.array([np.mean([scores(known) for known in draw(truth, n, 10)], 0) for n in LABELS_A_CLASS]).T


def measure(bench: Bench, sets: panel.Sets, options: str = "") -> Any:
    """Print a line a set. Returns sets x (seep, peer) x (without sizes, with them), averaged over the labels."""
    results = []
    for name, read in sets.items():
        rows, truth = read()
        order = np.random.default_rng(7).permutation(len(truth))
        rows, truth, is_graph = rows[order], np.unique(truth, return_inverse=True)[1][order], name == "cora"
        rows = rows[:, order] if is_graph else rows
        peers = recorded_peers(name) if recorded_peers(name).size else computed_peers(rows, truth, is_graph)
        results.append([ours(bench, rows, truth, is_graph, options), peers])
        cells = (" ".join(f"{value:4.1f}" for value in side[sizes]) for sizes in (0, 1) for side in results[-1])
        print(f"{name:15}", *cells, sep="  ", flush=True)
    return np.mean(results, -1)


def run(bench: Bench) -> None:
    print("accuracy with 1, 3 and 5 labels a class: seep, the best peer; and both again with the sizes known")
    for group, sets, targets in (("faces", panel.FACES, (92.9, 94.6)), ("other sets", panel.OTHERS, (90.0, 90.7))):
        results = measure(bench, sets)
        for sizes, target in enumerate(targets):
            mean, peer = results[:, :, sizes].mean(0)
            worst = (results[:, 0, sizes] - results[:, 1, sizes]).min()
            bench.check(f"accuracy, {group}{' with sizes' * sizes}",
                        f"{mean:.1f}% (target {target}), peer {peer:.1f}%; worst set {worst:+.1f} (target -1)",
                        mean >= target and worst >= -1)


if __name__ == "__main__":
    every_set = panel.FACES | panel.OTHERS | panel.FURTHER | panel.UNSEEN
    for chosen in [word for word in sys.argv[1:] if word != "--raw"] or every_set:
        try:
            measure(Bench(), {chosen: every_set[chosen]}, "--features raw" * ("--raw" in sys.argv))
        except Missing as lack:
            print(f"skipped {chosen}: {lack}")
