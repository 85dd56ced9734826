"""Write small sets, clean and spoiled in the ways that real files are, into the folder given."""
import os
import sys

import numpy as np

os.chdir(sys.argv[1])
rng = np.random.default_rng(0)
y = np.arange(150) % 3
np.savetxt("known.csv", np.c_[np.arange(1, 10), y[:9]], "%d", ",", header="id,label", comments="")
np.savetxt("truth", y, "%d")
sets = {
    "table": (rng.normal(size=(150, 6)) + 4 * rng.normal(size=(3, 6))[y] + 30) * [0.01, 0.1, 1, 1, 3, 10],
    "wide": rng.normal(size=(150, 60)) + rng.normal(size=(3, 60))[y],
    "counts": rng.poisson(3 * (rng.random((3, 80)) < 0.3)[y] + 0.1).astype(float),
}
for name, X in sets.items():
    holes = X.copy()
    holes[[20, 41, 62, 83], [0, 1, 2, 3]] = -999
    for spoiled, rows in {
        "clean": X,
        "row": np.r_[X, np.full((1, X.shape[1]), 9999)],
        "cells": holes,
        "copies": np.r_[X, X[rng.integers(20, 24, 400)]],
        "huge": (X * 1e25).astype("f4"),
        "tiny": (X * 1e-25).astype("f4"),
        "vast": X * 1e200,
    }.items():
        np.save(f"{name}-{spoiled}", rows)

with open("embedding.csv", "w") as f:
    print("vector", *('"%s"' % row.tolist() for row in sets["wide"]), sep="\n", file=f)
with open("states.csv", "w") as f:
    print("a,b,c,state", file=f)
    for row in np.tile(sets["table"][:, :3], (4, 1)) * rng.normal(1, 0.01, (600, 3)):
        print(*row, f"s{rng.integers(51)}", sep=",", file=f)
