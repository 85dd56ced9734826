"""The whole job on Fashion, from file to CSV, beside scikit-learn and the best that one can assemble."""
from __future__ import annotations

from typing import Any

import numpy as np
import scipy.sparse
import scipy.sparse.linalg

import data
from harness import Bench
from labelling import accuracy, draw, local_graph, predictions, unit_rows, write_labels


def label_spreading(features: Any, truth: Any, known: Any) -> Any:
    from sklearn.semi_supervised import LabelSpreading
    given = np.full(len(truth), -1)
    given[known] = truth[known]
    return LabelSpreading(kernel="knn", n_neighbors=10, alpha=0.9, n_jobs=-1).fit(
        unit_rows(features), given).transduction_


def assembled(features: Any, truth: Any, known: Any) -> Any:
    """PyNNDescent's 10 neighbours, locally scaled Gaussian weights, and Poisson learning by conjugate gradients."""
    from pynndescent import NNDescent
    neighbours, distances = NNDescent(unit_rows(features), n_neighbors=11, random_state=0, n_jobs=-1).neighbor_graph
    graph = local_graph(neighbours[:, 1:], distances[:, 1:])
    degree = np.asarray(graph.sum(1)).ravel()
    laplacian = (scipy.sparse.diags(1.0001 * degree) - graph).tocsr()
    sources = np.zeros((truth.max() + 1, len(truth)))
    sources[truth[known], known] = 1
    sources[:, known] -= sources[:, known].mean(1, keepdims=True)
    jacobi = scipy.sparse.diags(1 / degree)
    return np.argmax([scipy.sparse.linalg.cg(laplacian, b, tol=1e-4, atol=0, M=jacobi)[0] for b in sources], 0)


def run(bench: Bench) -> None:
    features, truth = data.fashion()
    known = draw(truth, 5)[0]
    write_labels(bench.folder / "fashion-known.csv", truth, known)
    command = f"label {bench.save('fashion.npy', lambda: features)} --labels fashion-known.csv"
    # The peers compare pixels, which seep does only when told to.
    runs = {options: bench.seep(command + options, repeats=3) for options in ("", " --features raw")}
    assembled(features[:5000], truth[:5000], draw(truth[:5000], 5)[0])
    peers = ("PyNNDescent and Poisson", assembled, 8, 2), ("LabelSpreading", label_spreading, 15, 15)
    for name, peer, target, raw_target in peers:
        theirs = bench.peer(lambda: peer(features, truth, known))
        their_accuracy = accuracy(theirs.result, truth, known)
        for options, ours in runs.items():
            our_accuracy = accuracy(predictions(ours.result), truth, known)
            bench.compare(f"label{options}, Fashion", ours, name, theirs, raw_target if options else target,
                          agrees=our_accuracy >= their_accuracy, most_mebibytes=700,
                          note=f"accuracy {our_accuracy:.1f}% against {their_accuracy:.1f}%")
