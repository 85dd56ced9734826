"""field.py [PATTERN...]: the field panel of seep-accuracy(7): `label` with no options, on data as users hold it.

A set is a folder field/KIND/NAME with data.* or data/, truth.csv and perhaps edges.tsv.
"""
from __future__ import annotations

import csv
import io
import shlex
import sys
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Iterable

import numpy as np
from sklearn.metrics import f1_score

from data import data_file
from harness import Bench

BUDGETS = ("each", "random", "plenty")
RANDOM_LABELS = {"random": (50, 5), "plenty": (300, 20)}  # at least so many, and so many times the classes


def names(patterns: Iterable[str] = ("*",)) -> list[str]:
    every = sorted(f"{path.parts[-3]}/{path.parts[-2]}" for path in data_file("field").glob("*/*/truth.csv"))
    return [name for name in every if any(fnmatch(name, pattern) for pattern in patterns)]


class FieldSet:
    def __init__(self, name: str) -> None:
        self.name, self.folder = name, data_file(f"field/{name}").resolve()
        with open(self.folder / "truth.csv") as file:
            rows = list(csv.DictReader(file))
        self.ids = np.array([row["id"] for row in rows])
        self.classes, self.truth = np.unique([row["label"] for row in rows], return_inverse=True)

    def draws(self, budget: str, count: int = 5) -> list[Any]:
        """The known rows of each draw. They are those on which the recorded peers were scored."""
        random, rows, classes = np.random.default_rng(1), len(self.truth), len(self.classes)
        if budget == "each":
            members = [np.flatnonzero(self.truth == label) for label in range(classes)]
            return [np.concatenate([random.permutation(own)[:3] for own in members]) for _ in range(count)]
        fewest, a_class = RANDOM_LABELS[budget]
        drawn: list[Any] = []
        while len(drawn) < count:
            known = random.permutation(rows)[:min(rows // 3, max(fewest, a_class * classes))]
            drawn += [known] * int(np.ptp(self.truth[known]) > 0)
        return drawn

    def write_labels(self, path: Path, known: Any) -> None:
        with open(path, "w") as file:
            csv.writer(file).writerows([("id", "label"), *zip(self.ids[known], self.classes[self.truth[known]])])

    def label(self, arguments: str) -> str:
        """A shell command that runs `label` on the set's files. Paths in `arguments` must be absolute."""
        graph = " --graph edges.tsv" if (self.folder / "edges.tsv").exists() else ""
        data = next(self.folder.glob("data*")).name
        return f"(cd {shlex.quote(str(self.folder))} && label {data}{graph} {arguments})"

    def save(self, bench: Bench) -> str:
        """The name of a run without labels, in bench.folder."""
        run = self.name.replace("/", "-") + ".seep"
        bench.seep(self.label(f"--save {shlex.quote(str(bench.folder / run))}"), weigh=False)
        return run

    def predictions(self, output: str) -> tuple[Any, Any]:
        """Each row's class, or -1, and its confidence."""
        answers = {row["id"]: row for row in csv.DictReader(io.StringIO(output))}
        number = {name: k for k, name in enumerate(self.classes)}
        return (np.array([number.get(answers[row]["label"], -1) for row in self.ids]),
                np.array([float(answers[row]["confidence"] or 0) for row in self.ids]))

    def score(self, predicted: Any, known: Any) -> float:
        """The mean of accuracy and macro-F1 on the other rows, in percent."""
        ours, true = np.delete(predicted, known), np.delete(self.truth, known)
        macro_f1 = f1_score(true, ours, labels=np.unique(true), average="macro", zero_division=0)
        return float(100 * ((ours == true).mean() + macro_f1) / 2)

    def gap(self, predicted: Any, confidence: Any, known: Any) -> float:
        """The expected calibration error on the other rows, over ten bins, in points."""
        excess, claimed = np.delete(confidence - (predicted == self.truth), known), np.delete(confidence, known)
        bins = np.clip((10 * claimed).astype(int), 0, 9)
        return float(100 * np.abs(np.bincount(bins, excess)).sum() / len(excess))


def best_peers() -> dict[tuple[str, str], float]:
    with open(Path(__file__).with_name("field-peers.tsv")) as file:
        return {(row["set"], row["budget"]): float(row["best"]) for row in csv.DictReader(file, delimiter="\t")}


def measure(bench: Bench, chosen: FieldSet, budget: str) -> tuple[float, float]:
    """The mean score and gap of a cell."""
    labels, results = bench.folder / "field-known.csv", []
    for known in chosen.draws(budget):
        chosen.write_labels(labels, known)
        output = bench.seep(chosen.label(f"--labels {shlex.quote(str(labels))}"), weigh=False).result
        predicted, confidence = chosen.predictions(output)
        results.append((chosen.score(predicted, known), chosen.gap(predicted, confidence, known)))
    score, gap = np.mean(results, 0)
    return score, gap


def run(bench: Bench, patterns: Iterable[str] = ("*",)) -> None:
    sets, peers, table = names(patterns), best_peers(), []
    print("with 3 labels a class, 50 random ones and 300: seep's score, the best peer's, and the calibration gap")
    for name in sets:
        ours, gap = np.transpose([measure(bench, FieldSet(name), budget) for budget in BUDGETS])
        table.append([ours, [peers[name, budget] for budget in BUDGETS], gap])
        print(f"{name:20}", *(" ".join(f"{value:4.1f}" for value in part) for part in table[-1]), sep="   ", flush=True)
    ours, theirs, gap = np.mean(table, 2).T
    lead = ours - theirs
    bench.check("accuracy, field panel", f"{ours.mean():.1f} against {theirs.mean():.1f} (target 2 above); "
                f"{sets[lead.argmin()]} is worst, at {lead.min():+.1f} (target -3)",
                lead.mean() >= 2 and lead.min() >= -3)
    bench.check("calibration, field panel", f"a gap of {gap.mean():.1f} (target 6)", gap.mean() <= 6)


if __name__ == "__main__":
    run(Bench(), sys.argv[1:] or ["*"])
