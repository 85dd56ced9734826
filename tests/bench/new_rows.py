"""`extend` on ordinary new rows, beside a run that has them; and on rows of classes that the run never saw."""
from __future__ import annotations

import csv
from typing import Any

import numpy as np

from field import FieldSet
from harness import Bench
from labelling import predictions, write_labels

LEFT_OUT = {"embedding/banking": 5, "text/banking": 5, "table/soybean": 2, "table/olive": 1, "table/vehicle": 1,
            "pixels/fashion": 2}
DRAWS = 3


def write_rows(bench: Bench, chosen: FieldSet, name: str, rows: Any) -> str:
    source = next(chosen.folder.glob("data*"))
    path = bench.folder / (name + source.suffix)
    if source.suffix == ".npy":
        np.save(path, np.load(source)[rows])
    else:
        with open(source, newline="") as file, open(path, "w", newline="") as out:
            header, *lines = csv.reader(file)
            csv.writer(out).writerows([header, *(lines[row] for row in rows)])
    return path.name


def answers(output: str, truth: Any) -> tuple[Any, Any]:
    """Of the last rows: whether each is right, and its confidence."""
    confidence = np.array([float(line.split(",")[2]) for line in output.splitlines()[1:]])
    return predictions(output)[-len(truth):] == truth, confidence[-len(truth):]


def gap(right: Any, confidence: Any) -> float:
    bins = np.clip((10 * confidence).astype(int), 0, 9)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def measure(bench: Bench, chosen: FieldSet, seed: int) -> list[float]:
    random, truth = np.random.default_rng(seed), chosen.truth
    is_strange = np.isin(truth, random.permutation(len(chosen.classes))[:LEFT_OUT[chosen.name]])
    usual = random.permutation(np.flatnonzero(~is_strange))[:4000]
    new, old = np.split(usual, [len(usual) // 5])
    both = np.concatenate([new, np.flatnonzero(is_strange)[:500]])
    files = [write_rows(bench, chosen, f"new-rows-{k}", rows) for k, rows in enumerate((old, new, both))]
    write_labels(bench.folder / "new-rows-known.csv", truth[old], range(min(len(old) // 3, 400)))

    def seep(pipeline: str) -> str:
        return str(bench.seep(pipeline, weigh=False).result)

    together = answers(seep(f"label {files[0]} {files[1]} --labels new-rows-known.csv"), truth[new])
    among = answers(seep(f"label {files[0]} {files[2]} --labels new-rows-known.csv"), truth[both])[1]
    seep(f"label {files[0]} --labels new-rows-known.csv --save new-rows.seep")
    seep(f"pack {files[2]} --like new-rows.seep | extend new-rows.seep -o new-rows-extended.seep")
    right, confidence = answers(seep("unpack new-rows-extended.seep"), truth[both])
    novel = np.array(seep("unpack novel new-rows-extended.seep").split(), float)
    ours, strange = slice(len(new)), slice(len(new), None)
    return [right[ours].mean(), together[0].mean(), gap(right[ours], confidence[ours]), gap(*together),
            novel[ours].mean(), novel[strange].mean(), confidence[ours].mean(), confidence[strange].mean(),
            among[strange].mean()]


def run(bench: Bench) -> None:
    print("accuracy and calibration gap, each by extend and in the run; share novel and mean confidence, each of "
          "ordinary and of unseen rows; the unseen rows' confidence in the run")
    table = []
    for name in LEFT_OUT:
        table.append(100 * np.mean([measure(bench, FieldSet(name), seed) for seed in range(DRAWS)], 0))
        print(f"{name:20}", *(f"{value:5.1f}" for value in table[-1]), flush=True)
    ours, theirs, our_gap, their_gap, alarms, found, usual, unseen, among = np.mean(table, 0)
    bench.check("extend, ordinary rows", f"accuracy {ours:.1f} against {theirs:.1f} in the run, a gap of {our_gap:.1f} "
                f"against {their_gap:.1f} (target within 1.5 of each); {alarms:.1f}% novel (target 4)",
                ours >= theirs - 1.5 and our_gap <= their_gap + 1.5 and alarms <= 4)
    bench.check("extend, rows of unseen classes", f"{found:.0f}% novel (target 5 times the ordinary rows' share); "
                f"a confidence of {unseen:.0f} against {usual:.0f} for ordinary rows, and {among:.0f} in the run "
                "(target within 2 of that)",
                found >= 5 * alarms and unseen <= among + 2)
