"""The labelling loop: confidence, suggest, audit and extend after `seep label`, as means of ten draws."""
from __future__ import annotations

import csv
import io
from typing import Any

import numpy as np

import data
from harness import Bench

DRAWS = 10


class Loop:
    """One data set, its saved graph, and a user who knows every label."""

    def __init__(self, bench: Bench, name: str, features: Any, truth: Any) -> None:
        order = np.random.default_rng(7).permutation(len(truth))
        self.bench, self.name, self.rng = bench, name, np.random.default_rng(1)
        self.features, self.truth = features[order].astype(np.float32), np.unique(truth, return_inverse=True)[1][order]
        file = bench.save(f"loop-{name}.npy", lambda: self.features)
        bench.seep(f"label {file} --save none.seep")
        self.label(file, self.per_class(5), save="graph")

    def table(self, pipeline: str) -> dict[str, Any]:
        header, *rows = csv.reader(io.StringIO(self.bench.seep(pipeline).result))
        return dict(zip(header, np.transpose(rows)))

    def listed(self, pipeline: str) -> Any:
        return self.table(pipeline)["id"].astype(int) - 1

    def per_class(self, count: int, among: Any = slice(None)) -> Any:
        truth = self.truth[among]
        return np.concatenate([self.rng.choice(np.flatnonzero(truth == c), count, False) for c in np.unique(truth)])

    def any_rows(self, count: int) -> Any:
        return self.rng.choice(len(self.truth), count, replace=False)

    def label(self, file: str, rows: Any, labels: Any = None, save: str = "") -> dict[str, Any]:
        lines = zip(rows + 1, self.truth[rows] if labels is None else labels)
        (self.bench.folder / "known.csv").write_text("id,label\n" + "".join(f"{row},{c}\n" for row, c in lines))
        saving = f" --save {save}.seep" if save else ""
        return self.table(f"label {file} --labels known.csv --replace-labels{saving}")

    def accuracy(self, known: Any) -> float:
        right = self.label("none.seep", known)["label"].astype(int) == self.truth
        return 100 * np.delete(right, known).mean()

    def confidence(self) -> tuple[str, bool]:
        errors = []
        for _ in range(DRAWS):
            answer = self.label("graph.seep", self.per_class(5))
            inferred = answer["source"] == "inferred"
            wrong = (answer["label"].astype(int) != self.truth)[inferred]
            surest = np.argsort(-answer["confidence"][inferred].astype(float))[:len(wrong) // 2]
            errors.append((100 * wrong[surest].mean(), 100 * wrong.mean()))
        half, whole = np.mean(errors, 0)
        return f"{half:.2f}% wrong in the surer half, {whole:.2f}% in all (target a third)", half <= whole / 3

    def first_picks(self) -> tuple[str, bool]:
        picked = np.mean([self.accuracy(self.listed(f"suggest -n 20 --seed {k + 1} none.seep")) for k in range(DRAWS)])
        drawn = np.mean([self.accuracy(self.any_rows(20)) for _ in range(DRAWS)])
        return f"{picked:.1f}% from 20 picks, {drawn:.1f}% from 20 random rows (target 8 more)", picked >= drawn + 8

    def missing_class(self) -> tuple[str, bool]:
        found = 0
        for missing in range(DRAWS):
            known = self.per_class(5)
            self.label("graph.seep", known[self.truth[known] != missing], save="round")
            found += missing in self.truth[self.listed("suggest -n 10 round.seep")]
        return f"found in {found} of {DRAWS} draws (target 9)", found >= 9

    def audit(self) -> tuple[str, bool]:
        caught = []
        for _ in range(DRAWS):
            known = self.any_rows(200)
            labels = self.truth[known]
            labels[:20] = (labels[:20] + self.rng.integers(1, 10, 20)) % 10
            self.label("graph.seep", known, labels, save="round")
            caught.append(np.isin(known[:20], self.listed("audit -n 30 round.seep")).sum())
        return f"{np.mean(caught):.1f} of 20 flipped labels in the first 30 (target 17)", np.mean(caught) >= 17

    def extend(self) -> tuple[str, bool]:
        cut = len(self.truth) * 4 // 5
        old = self.bench.save(f"loop-{self.name}-old.npy", lambda: self.features[:cut])
        new = self.bench.save(f"loop-{self.name}-new.npy", lambda: self.features[cut:])
        accuracies = []
        for draw in range(DRAWS):
            known = self.per_class(5, slice(cut))
            self.label("round.seep" if draw else old, known, save="round")
            answers = (self.table(f"pack {new} --like round.seep | extend round.seep | unpack")["label"],
                       self.label("graph.seep", known)["label"][cut:])
            accuracies.append([100 * np.mean(answer.astype(int) == self.truth[cut:]) for answer in answers])
        extended, together = np.mean(accuracies, 0)
        figures = f"{extended:.1f}% on a held-out fifth, {together:.1f}% together (target 2 less)"
        return figures, extended >= together - 2


def run(bench: Bench) -> None:
    for name, read in (("digits", data.digits), ("fashion-10k", lambda: data.fashion(("t10k",))), ("usps", data.usps)):
        loop = Loop(bench, name, *read())
        for measure in (loop.confidence, loop.first_picks, loop.missing_class, loop.audit, loop.extend):
            bench.check(f"{measure.__name__.replace('_', ' ')}, {name}", *measure())
