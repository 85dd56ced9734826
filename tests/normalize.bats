#!/usr/bin/env bats

load helpers

@test "rows get unit length, however large or small, and a zero row stays zero" {
    printf '3,4\n3e200,4e200\n3e-200,-4e-200\n0,0\n' >rows.csv
    notices "1 row is all zero" "pack rows.csv | normalize -o unit.seep"
    same "$(unpack X unit.seep | tail -n 4 | awk -F , '{ printf "%g %g;", $(NF - 1), $NF }')" "0.6 0.8;0.6 0.8;0.6 -0.8;0 0;"
}

@test "every scaling agrees with NumPy, dense and sparse, and keeps the precision it was given" {
    "$PYTHON" - <<'END'
import subprocess, numpy as np, scipy.sparse, seepstream
X = np.random.default_rng(0).poisson(0.7, (60, 9)).astype(float)
X[:, 0], X[:, 1] = 7, 0
spread = lambda size: np.where(size > 0, size, 1)
unit = lambda A: A / np.linalg.norm(A, axis=1, keepdims=True)
cases = {
    "": unit(X),
    "--log": np.log1p(X),
    "--tf-idf": np.log1p(X) * np.log(60 / spread((X > 0).sum(0))),
    "--sqrt --unit": unit(np.sqrt(X)),
    "--centre": X - X.mean(0),
    "--standardise": (X - X.mean(0)) / spread(X.std(0)),
    "--range": (X - X.min(0)) / spread(np.ptp(X, 0)),
}
for given, result, tolerance in (X, "f8", 1e-13), (X.astype("u1"), "f4", 1e-6), (scipy.sparse.csr_matrix(X), "f8", 1e-13):
    seepstream.write("in", X=given)
    for options, expected in cases.items():
        subprocess.run(f"normalize {options} in -o out", shell=True, check=True)
        got = seepstream.read("out")["X"]
        stays_sparse = scipy.sparse.issparse(given) and options not in ("--centre", "--standardise")
        assert got.dtype == result and scipy.sparse.issparse(got) == stays_sparse, options
        assert abs(got - expected).max() < tolerance, options
END
}

@test "outliers, ranks and blocks agree with NumPy and SciPy" {
    "$PYTHON" - <<'END'
import subprocess, numpy as np, scipy.sparse, scipy.stats, seepstream
def scaled(options, X=None):
    if X is not None:
        seepstream.write("in", X=X)
    subprocess.run(f"normalize {options} in -o out", shell=True, check=True)
    return seepstream.read("out")["X"]
rng = np.random.default_rng(0)
standard = lambda A: (A - A.mean(0)) / A.std(0)
X = np.c_[rng.normal(size=200), rng.lognormal(size=200), np.arange(200) < 2, rng.poisson(1, 200)]
assert np.allclose(scaled("--robust", X), standard(X)), "a long tail and a rare 1 are no outliers"
odd, mended = X.copy(), X.copy()
odd[9], odd[10:30, 0] = 9999, -999
others = np.where(abs(odd) < 999, odd, np.nan)
mended[9], mended[10:30, 0] = np.nanmax(others, 0), np.nanmin(others[:, 0])
assert np.allclose(scaled("--robust", odd), standard(mended))
assert np.allclose(scaled("--robust", scipy.sparse.csr_matrix(odd)), standard(mended))
assert np.allclose(scaled("--clip --times 2", odd), 2 * odd.clip(np.nanmin(others), np.nanmax(others)))
ranks = lambda A: (scipy.stats.rankdata(A, axis=0) - 1) / (len(A) - 1)
assert np.allclose(scaled("--rank", X), ranks(X)) and np.allclose(scaled("--rank", scipy.sparse.csr_matrix(X)), ranks(X))
many = rng.lognormal(size=(20000, 2))
assert abs(scaled("--rank", many) - ranks(many)).max() < 0.02

E = rng.normal(size=(200, 9)) * np.arange(1, 10)
rows = (f'{x},k{rng.integers(5)},"{e.tolist()}"' for x, e in zip(X[:, 1], E))
subprocess.run("pack -o in", shell=True, check=True, text=True, input="\n".join(["a,b,c", *rows]))
for options, unit in ("--robust", 1), ("--rank --standardise", 1), ("--rank", 1 / 12):
    got = scaled(options)
    assert np.allclose([got[:, 0].var(), got[:, 1:6].var(0).sum(), got[:, 6:].var(0).sum()], [unit, unit, 3 * unit], 0.02)
    assert np.allclose(got[:, 6:].std(0) / E.std(0), got[:, 6].std() / E[:, 0].std())
END
}

@test "ranks are replayed on new rows" {
    printf '1\n2\n3\n1000\n2000\n3000\n' >rows.csv
    printf 'id,label\n1,low\n6,high\n' >known.csv
    pack rows.csv --labels known.csv | normalize --rank | knn -k 2 --metric euclidean | reweight --kernel binary | harmonic >run
    same "$(printf -- '-5\n400\n600\n9e9\n' | pack --like run | extend run | unpack | cut -d, -f2 | xargs)" "label low low high high"
}

@test "pixels become X, and the pictures stay" {
    "$PYTHON" -c 'import numpy, seepstream; seepstream.write("in", image=[numpy.ones((2, 3), "u1")] * 4)'
    contains "$(normalize in | describe)" "X        matrix  image   4 x 6 float32"
}

@test "what cannot be scaled is refused" {
    printf '1,2\n3,-4\n' >rows.csv
    fails "row 2 has a negative number" "pack rows.csv | normalize --log"
    misused "at most one of" "normalize --centre --range"
    "$PYTHON" -c 'import scipy.sparse, seepstream; seepstream.write("in", X=scipy.sparse.eye(10**4, format="csr"))'
    fails "dense, which needs 763 MiB, and 100 MiB is available; use --tf-idf" "SEEP_MEMORY=100M normalize --centre in"
}

@test "--drop-empty keeps the used columns in order, and new rows lose the others" {
    printf '0 5:1 900:2\n0 5:2 70:1 900:4\n1 16000000:3\n1 70:1 16000000:5\n' >rows.svm
    pack rows.svm | normalize --drop-empty >narrow
    contains "$(describe narrow)" "4 x 4 float"
    same "$(unpack X --format csv narrow | tail -n 2 | xargs)" "0,0,0,3 0,1,0,5"
    knn -k 1 narrow | reweight --kernel cosine | harmonic >run
    printf '6:99 16000000:1\n5:1 71:99\n' >new.svm
    same "$(pack new.svm --like run | extend run | unpack | cut -d, -f2 | xargs)" "label 1 0"
}
