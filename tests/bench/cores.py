"""The heavy stages on one core and on two, and the serial share that Amdahl's law infers from that."""
from __future__ import annotations

import data
from harness import Bench

STAGES = (
    ("knn, exact", "knn cores.seep", 1),
    ("knn --approximate", "knn --approximate cores.seep", 3),
    ("bmatch -b 10", "bmatch -b 10 cores.seep", 1),
    ("lowrank-code --model spectral", "lowrank-code --model spectral cores.seep", 3),
    ("lowrank-code --lambda2 0, a tenth", "lowrank-code --lambda2 0 cores-tenth.seep", 1),
    ("sis-sim, a tenth", "sis-sim cores-tenth.seep", 2),
    ("poisson --blend 3", "poisson --blend 3 cores-graph.seep", 5),
)


def run(bench: Bench) -> None:
    rows, truth = data.fashion()
    files = bench.save("fashion.npy", lambda: rows), bench.save("fashion-truth.npy", lambda: truth)
    bench.seep(f"pack {files[0]} --truth {files[1]} | normalize --compress never -o cores.seep &&"
               "subset --per-class 700 cores.seep --compress never -o cores-tenth.seep &&"
               "knn -k 20 --approximate cores.seep | reweight --kernel local | unpack W --format mtx |"
               f"pack --graph - --truth {files[1]} | holdout --per-class 5 --compress never -o cores-graph.seep")
    for work, command, repeats in STAGES:
        # Watching the memory would take its time from the run on two cores, and from an idle core in the other.
        one, two = (bench.seep(f"{command} >/dev/null", repeats, threads, weigh=False).seconds for threads in (1, 2))
        serial = max(2 * two / one - 1, 0)
        bench.check(f"{work}, Fashion, on two cores", f"{one:.3g} s to {two:.3g} s: {one / two:.2f}x, "
                    f"so at most {100 * serial:.0f}% is serial (target 8)", serial <= 0.08)
