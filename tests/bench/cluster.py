"""The job of seep-cluster(7) on the million: learn on a fifth, and label every row in shards."""
from __future__ import annotations

import resource
from typing import Any

import numpy as np

import data
from harness import Bench, Timing
from labelling import accuracy, draw, predictions, write_labels
from scale import SHIFTS, shifted_fashion

SHARDS = 4


def step(bench: Bench, pipeline: str, threads: int | None = None) -> Timing:
    """Its `seconds` are CPU seconds, which add up over a cluster."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    timing = bench.seep(pipeline, threads=threads)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    timing.seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{timing.seconds:7.2f} CPU s {timing.mebibytes:6.0f} MiB  {pipeline}", flush=True)
    return timing


def scale_out(bench: Bench, name: str, truth: Any) -> None:
    known = draw(truth, 5)[0]
    write_labels(bench.folder / "cluster-known.csv", truth, known)
    file_mebibytes = (bench.folder / name).stat().st_size / 2 ** 20
    packing = step(bench, f"pack {name} --labels cluster-known.csv --batch 20000 --compress never -o cluster.input")
    sampling = step(bench, f"subset --rows {len(truth) // 5} cluster.input --compress never -o cluster.sample")
    learning = step(bench, "label cluster.sample --save cluster.run > /dev/null")

    def task(index: int, count: int) -> Timing:
        output = f"cluster-{index}.of{count}"
        return step(bench, f"extend cluster.run --shard {index}/{count} -o {output} < cluster.input", threads=1)

    small, tasks = task(500, 1000), [task(index + 1, SHARDS) for index in range(SHARDS)]
    joining = step(bench, f"stitch --csv cluster-*.of{SHARDS}")
    whole = step(bench, f"label {name} --labels cluster-known.csv")
    ours, theirs = (accuracy(predictions(timing.result), truth, known) for timing in (joining, whole))
    bench.check("learning on a fifth", f"accuracy {ours:.1f}% against {theirs:.1f}% on all (target within 1)",
                ours >= theirs - 1)
    extending, largest = sum(timing.seconds for timing in tasks), max(timing.mebibytes for timing in tasks)
    cost = extending / len(truth) / (learning.seconds / (len(truth) // 5))
    bench.check("extend, from a fifth", f"{len(truth) / extending:,.0f} rows a CPU second, and a row costs {cost:.2g} "
                f"of one in learning (target 1); {largest:.0f} MiB for 1/{SHARDS} of the rows against "
                f"{small.mebibytes:.0f} for 1/1000 (target 1.2 times)", cost <= 1 and largest <= 1.2 * small.mebibytes)
    most = max(packing.mebibytes, sampling.mebibytes, joining.mebibytes)
    bench.check("pack --batch, subset --rows and stitch --csv",
                f"{most:.0f} MiB for a file of {file_mebibytes:.0f} (target a quarter)", most <= file_mebibytes / 4)


def run(bench: Bench) -> None:
    pixels, labels = data.fashion()
    scale_out(bench, bench.save("million.npy", lambda: shifted_fashion(pixels)), np.tile(labels, len(SHIFTS)))
