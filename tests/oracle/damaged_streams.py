"""Write a small stream with a record of every type, `whole`, and copies of it that are damaged in one way each."""
from pathlib import Path

import numpy as np
import scipy.sparse

import seepstream as s


def write_whole(path, note):
    rng = np.random.default_rng(0)
    classes = np.arange(30) % 2
    X = rng.random((30, 4)) + 3 * np.eye(4)[classes]
    truth = ["ab"[c] for c in classes]
    s.write(path, id=[f"row{i}" for i in range(30)], y=s.labels(truth[:6] + [None] * 24), truth=s.labels(truth),
            patch=list(rng.random((30, 2, 8, 1), np.float32)), image=list(rng.integers(0, 256, (30, 24, 24), np.uint8)),
            text=s.Raw("names", 1, s.names([f"row {i} is of kind {c}" for i, c in enumerate(classes)])),
            X=X, W=scipy.sparse.csr_matrix(X @ X.T),
            F=s.Scores(["a", "b"], np.eye(2)[None, classes], np.ones((1, 30)), np.ones((1, 30))),
            **{"left-out": scipy.sparse.csr_matrix((0.1 + 0.8 * np.eye(2)[classes]) * (np.arange(30) < 6)[:, None])},
            later=s.Raw("novelty", 0, note))
    return Path(path).read_bytes()


other = list(s.members(write_whole("whole", b"other news")))
whole = write_whole("whole", b"news from a later version")
members, payloads = list(s.members(whole)), s.payloads(whole)
flipped = bytearray(whole)
flipped[-len(members[-1]) - 12] ^= 1

for name, data in {
    "cut-between-members": b"".join(members[:-1]),
    "flipped": flipped,
    "spliced": b"".join(members[:-2] + other[-2:-1] + members[-1:]),
    "newer": s.frame([b"seep\3\0\0\0" + payloads[0][8:]] + payloads[1:]),
}.items():
    Path(name).write_bytes(data)
