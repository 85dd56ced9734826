"""What the pool of learners costs: beside the release that had only the graph, for a further round, and in labels."""
from __future__ import annotations

import subprocess
from pathlib import Path

import numpy as np

import data
from harness import ROOT, Bench, Missing
from labelling import draw, write_labels

GRAPH_ONLY_RELEASE = "7d173be"


def build_release(bench: Bench) -> Path:
    folder = bench.folder / GRAPH_ONLY_RELEASE
    archive = subprocess.run(["git", "-C", ROOT, "archive", GRAPH_ONLY_RELEASE], capture_output=True)
    if archive.returncode:
        raise Missing(f"git cannot find the release {GRAPH_ONLY_RELEASE}")
    folder.mkdir(exist_ok=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    subprocess.run(["env", "-u", "MAKEFLAGS", "make", "-s", "-j2", "-C", folder], check=True)
    return folder / "build/bin/seep"


def further_round(bench: Bench) -> None:
    rows, truth = data.fashion(("t10k",))
    known = np.random.default_rng(0).permutation(len(truth))[:300]
    write_labels(bench.folder / "cost-first.csv", truth, known[:280])
    write_labels(bench.folder / "cost-next.csv", truth, known[280:])
    bench.seep(f"label {bench.save('fashion-10k.npy', lambda: rows)} --labels cost-first.csv --save cost.seep")
    seconds = bench.seep("label cost.seep --labels cost-next.csv --save cost-next.seep", 5, weigh=False).seconds
    bench.check("a further round, 10,000 rows and 300 labels", f"{seconds:.2f} s (target 0.5)", seconds <= 0.5)


def run(bench: Bench) -> None:
    further_round(bench)
    rows, truth = data.fashion()
    name, timings = bench.save("fashion.npy", lambda: rows), []
    for count in (6000, 60000):
        write_labels(bench.folder / "cost-known.csv", truth, range(count))
        timings.append(bench.seep(f"label {name} --labels cost-known.csv"))
    bench.check("label, Fashion with 60,000 labels beside 6,000",
                f"{timings[1].seconds:.3g} s against {timings[0].seconds:.3g} s (target 10 times); "
                f"{timings[1].mebibytes:.0f} MiB", timings[1].seconds <= 10 * timings[0].seconds)

    write_labels(bench.folder / "cost-known.csv", truth, draw(truth, 5)[0])
    ours, theirs = (bench.seep(f"'{seep}' label {name} --labels cost-known.csv", repeats=3)
                    for seep in ("seep", build_release(bench)))
    bench.compare("label, Fashion", ours, f"release {GRAPH_ONLY_RELEASE}", theirs, 1 / 1.5, agrees=True,
                  most_mebibytes=round(2 * theirs.mebibytes))
