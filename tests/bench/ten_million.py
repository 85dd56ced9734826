"""`label` on ten million rows of 128: Fashion in 49 shifts and 3 contrasts. It needs 20 GB of disk for the while."""
from __future__ import annotations

import itertools
import os

import numpy as np

import data
from harness import Bench, Missing
from labelling import accuracy, draw, predictions, write_labels
from scale import each_shift

SHIFTS, POWERS = list(itertools.product(range(-3, 4), range(-3, 4))), (1, 0.5, 2)


def run(bench: Bench) -> None:
    if os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") < 16e9:
        raise Missing("it needs 16 GB of memory")
    pixels, labels = data.fashion()
    truth, path = np.tile(labels, len(SHIFTS) * len(POWERS)), bench.folder / "ten-million.npy"
    known = draw(truth, 5)[0]
    write_labels(bench.folder / "ten-million.csv", truth, known)
    try:
        with open(path, "wb") as file:
            np.lib.format.write_array_header_1_0(file, dict(descr="<f4", fortran_order=False, shape=(len(truth), 128)))
            for power in POWERS:
                file.writelines(rows.tobytes() for rows in each_shift(pixels, SHIFTS, power))
        timing = bench.seep(f"label {path.name} --labels ten-million.csv")
    finally:
        path.unlink()
    bench.check(f"label, {len(truth):,} rows",
                f"{timing.seconds:.0f} s, {timing.mebibytes / 1024:.1f} GiB (target 11); "
                f"accuracy {accuracy(predictions(timing.result), truth, known):.1f}%", timing.mebibytes <= 11 * 1024)
