"""estimate.py [PATTERN...]: estimate, --precision and audit on the field panel, for seep-confidence(7)."""
from __future__ import annotations

import csv
import io
import json
import sys
from typing import Any, Iterable

import numpy as np

from field import BUDGETS, FieldSet, names
from harness import Bench

MOST_WIDTH = {"random": 25, "plenty": 12}
PRECISION, LEAST_PRECISION = 0.95, 0.93


def label(bench: Bench, run: str) -> str:
    return bench.seep(f"label {run} --labels field-known.csv --save round.seep", weigh=False).result


def measure(bench: Bench, chosen: FieldSet, run: str, known: Any) -> dict[str, float]:
    chosen.write_labels(bench.folder / "field-known.csv", known)
    predicted, confidence = (np.delete(column, known) for column in chosen.predictions(label(bench, run)))
    right = predicted == np.delete(chosen.truth, known)
    estimate = json.loads(bench.seep("estimate --format json round.seep", weigh=False).result)
    sure = bench.seep(f"unpack --precision {PRECISION} round.seep", weigh=False).result
    accepted = np.delete(chosen.predictions(sure)[0], known) >= 0
    running = np.cumsum(right[np.argsort(-confidence, kind="stable")]) / np.arange(1, len(right) + 1)
    best = 1 + max(np.flatnonzero(running >= PRECISION), default=-1)
    return {"held": estimate["low"] <= 100 * right[predicted >= 0].mean() <= estimate["high"],
            "width": estimate["high"] - estimate["low"],
            "reached": right[accepted].sum() >= LEAST_PRECISION * accepted.sum(),
            "taken": min(1, accepted.sum() / best) if best else 1}


def audit(bench: Bench, chosen: FieldSet, run: str) -> tuple[float, float, float]:
    """With a tenth of the labels changed: the true ones over 0.5, the slips over 0.5, and those in the first tenth."""
    known, classes = chosen.draws("plenty", 1)[0], len(chosen.classes)
    given, slips = chosen.truth[known], len(known) // 10
    given[:slips] = (given[:slips] + np.random.default_rng(1).integers(1, classes, slips)) % classes
    with open(bench.folder / "field-known.csv", "w") as file:
        csv.writer(file).writerows([("id", "label"), *zip(chosen.ids[known], chosen.classes[given])])
    label(bench, run)
    rows = list(csv.DictReader(io.StringIO(bench.seep("audit --show none round.seep", weigh=False).result)))
    is_slip = np.isin([row["id"] for row in rows], chosen.ids[known[:slips]])
    is_doubted = np.array([float(row["score"]) > 0.5 for row in rows])
    return is_doubted[~is_slip].mean(), is_doubted[is_slip].mean(), is_slip[:slips].mean()


def run(bench: Bench, patterns: Iterable[str] = ("*",)) -> None:
    results: dict[str, list[dict[str, float]]] = {budget: [] for budget in BUDGETS}
    audits = []
    for chosen in map(FieldSet, names(patterns)):
        saved = chosen.save(bench)
        for budget in BUDGETS:
            results[budget] += [measure(bench, chosen, saved, known) for known in chosen.draws(budget)]
        audits.append(audit(bench, chosen, saved))
    for budget, runs in results.items():
        held, width, reached, taken = np.mean([list(result.values()) for result in runs], 0)
        interval = f"holds the truth in {held:.0%} of {len(runs)} runs, and is {width:.1f} points wide"
        precision = f"{reached:.0%} of the runs reach {LEAST_PRECISION}, with {taken:.0%} of the possible rows"
        if budget in MOST_WIDTH:
            bench.check(f"estimate, {budget}", f"{interval} (targets 80% and {MOST_WIDTH[budget]})",
                        held >= 0.8 and width <= MOST_WIDTH[budget])
        else:
            print(f"       estimate, {budget}: {interval}")
        if budget == "plenty":
            bench.check(f"precision, {budget}", f"{precision} (targets 90% and 60%)", reached >= 0.9 and taken >= 0.6)
        else:
            print(f"       precision, {budget}: {precision}")
    true, slips, first = np.mean(audits, 0)
    print(f"       audit: over 0.5 are {true:.1%} of true labels and {slips:.0%} of slips; {first:.0%} of slips lead")


if __name__ == "__main__":
    run(Bench(), sys.argv[1:] or ["*"])
