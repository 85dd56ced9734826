"""picks.py [PATTERN...]: the rows that `suggest` picks on the field panel, beside random ones; see seep-suggest(1)."""
from __future__ import annotations

import csv
import io
import sys
from typing import Any, Iterable

import numpy as np

from field import FieldSet, names
from harness import Bench

ROUNDS, PICKS = 6, 20
SMALL_SET = 1500  # rows; its scores vary most, and cost least, so it gets more draws
HUNTS = 3


class Session:
    """A user who knows every label, and starts from a run without any."""

    def __init__(self, bench: Bench, chosen: FieldSet, run: str) -> None:
        self.bench, self.chosen, self.run = bench, chosen, run
        self.row_of = {name: row for row, name in enumerate(chosen.ids)}
        self.known: list[int] = []
        self.output = ""

    def answer(self, rows: Iterable[int], asked: str) -> Session:
        rows = list(rows)
        self.known += rows
        with open(self.bench.folder / "answers.csv", "w") as file:
            csv.writer(file).writerows([("id", "label", "asked")] + [
                (self.chosen.ids[row], self.chosen.classes[self.chosen.truth[row]], asked) for row in rows])
        self.output = self.bench.seep(f"label -q {self.run} --labels answers.csv --save round.seep", weigh=False).result
        self.run = "round.seep"
        return self

    def answer_picks(self, rounds: int, options: str) -> Session:
        for _ in range(rounds):
            listed = self.bench.seep(f"suggest --show none {options} {self.run}", weigh=False).result
            self.answer((self.row_of[line["id"]] for line in csv.DictReader(io.StringIO(listed))), "picked")
        return self

    def answer_random(self, count: int, seed: int) -> Session:
        return self.answer(np.random.default_rng(seed).permutation(len(self.row_of))[:count], "random")

    def measure(self) -> tuple[float, float, float, int]:
        """Of the other rows: the panel's score, the calibration gap, the accuracy, and how many are above 0.9."""
        predicted, confidence = self.chosen.predictions(self.output)
        return (self.chosen.score(predicted, self.known), self.chosen.gap(predicted, confidence, self.known),
                100 * np.delete(predicted == self.chosen.truth, self.known).mean(),
                int((np.delete(confidence, self.known) > 0.9).sum()))


def compare_with_random(bench: Bench, sets: dict[str, tuple[FieldSet, str]]) -> None:
    print(f"{ROUNDS} rounds of {PICKS} picks, and as many random labels: the scores, then the calibration gaps")
    table = []
    for name, start in sets.items():
        draws = 3 if len(start[0].ids) < SMALL_SET else 1
        by_picks = [Session(bench, *start).answer_picks(ROUNDS, f"-n {PICKS} --seed {seed + 1}").measure()
                    for seed in range(draws)]
        by_lot = [Session(bench, *start).answer_random(ROUNDS * PICKS, seed).measure() for seed in range(draws + 2)]
        table.append(np.transpose([np.mean(by_picks, 0), np.mean(by_lot, 0)])[:2].ravel())
        print(f"{name:20}", *(f"{value:5.1f}" for value in table[-1]), flush=True)
    picked, drawn, picked_gap, drawn_gap = np.transpose(table)
    gain = picked - drawn
    bench.check("picks, field panel", f"{picked.mean():.1f} against {drawn.mean():.1f} (target 4 above); "
                f"{list(sets)[gain.argmin()]} is worst, at {gain.min():+.1f} (target -2)",
                gain.mean() >= 4 and gain.min() >= -2)
    bench.check("calibration after picks", f"a gap of {picked_gap.mean():.1f}, and {drawn_gap.mean():.1f} after random "
                "labels (target 2 more)", picked_gap.mean() <= drawn_gap.mean() + 2)


def long_session(bench: Bench, chosen: FieldSet, run: str) -> None:
    session = Session(bench, chosen, run)
    _, gap, accuracy, sure = np.transpose([session.answer_picks(rounds, "-n 50").measure() for rounds in (4, 2, 4)])
    random_gap = Session(bench, chosen, run).answer_random(500, 0).measure()[1]
    bench.check(f"300 picks, {chosen.name}", f"{accuracy[1]:.1f}% right (target 72)", accuracy[1] >= 72)
    bench.check(f"200, 300 and 500 picks, {chosen.name}",
                f"{accuracy.round(1)}% right; {sure.astype(int)} rows above 0.9 (target rising); gaps of "
                f"{gap.round(1)}, and {random_gap:.1f} from 500 random labels (target 2 more)",
                all(np.diff(sure) > 0) and gap[-1] <= random_gap + 2)


def hunt(bench: Bench, chosen: FieldSet, run: str, wanted: Any, target: int) -> None:
    """From one example of each wanted class, ten rounds of ten answers."""
    random, found = np.random.default_rng(1), []
    for label in wanted:
        session = Session(bench, chosen, run).answer([random.choice(np.flatnonzero(chosen.truth == label))], "")
        session.answer_picks(10, f"--class {chosen.classes[label]}")
        found.append(int((chosen.truth[session.known[1:]] == label).sum()))
    chance = 100 * np.mean([chosen.truth == label for label in wanted])
    bench.check(f"hunt, {chosen.name}", f"{found} found in 100 answers, where chance gives "
                f"{chance:.0f} (target {target})", np.mean(found) >= target)


def keep_fifteen_classes(bench: Bench, chosen: FieldSet) -> str:
    """Cut a set of texts down to its first fifteen classes, and return the name of its run."""
    with open(chosen.folder / "data.csv") as file:
        texts = np.array([row["text"] for row in csv.DictReader(file)])
    kept = chosen.truth < 15
    chosen.name, chosen.ids, chosen.truth = f"15 classes of {chosen.name}", chosen.ids[kept], chosen.truth[kept]
    with open(bench.folder / "fifteen.csv", "w") as file:
        csv.writer(file).writerows([("id", "text"), *zip(chosen.ids, texts[kept])])
    bench.seep("label fifteen.csv --id-column id --save fifteen.seep", weigh=False)
    return "fifteen.seep"


def run(bench: Bench, patterns: Iterable[str] = ("*",)) -> None:
    sets = {chosen.name: (chosen, chosen.save(bench)) for chosen in map(FieldSet, names(patterns))}
    compare_with_random(bench, sets)
    if "embedding/banking" in sets:
        long_session(bench, *sets["embedding/banking"])
    for name, target in (("text/sms", 90), ("table/churn", 40)):
        if name in sets:
            hunt(bench, *sets[name], [np.bincount(sets[name][0].truth).argmin()] * HUNTS, target)
    if "text/banking" in sets:
        chosen = FieldSet("text/banking")
        hunt(bench, chosen, keep_fifteen_classes(bench, chosen), range(HUNTS), 60)


if __name__ == "__main__":
    run(Bench(), sys.argv[1:] or ["*"])
