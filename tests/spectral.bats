# lowrank-code --model spectral

load helpers

# made 'PYTHON EXPRESSION': a stream, x.seep, with that as X. `falling(n, d)` has a spectrum that decays.
made() {
    "$PYTHON" -c "
import numpy as np, scipy.sparse, seepstream
random = np.random.default_rng(0)
def falling(n, d):
    return random.normal(size=(n, 60)) * 0.9 ** np.arange(60) @ random.normal(size=(60, d)) + 3
seepstream.write('x.seep', X=$1)"
}

# error_of RANK [TAPER]: how far the code of x.seep is from NumPy's.
error_of() {
    lowrank-code --model spectral --rank "$1" --taper "${2:-0}" x.seep >z.seep
    "$PYTHON" "$ROOT/tests/oracle/spectral.py" z.seep "$@"
}

@test "two points get codes of a half, over the root of two" {
    printf '1,5\n3,5\n' >two.csv
    pack two.csv | lowrank-code --model spectral | unpack Z --format tsv >z.tsv
    near "$(awk 'END { print $NF * $NF }' z.tsv)" 0.125 1e-6
}

@test "narrow data agrees with NumPy, with and without a taper" {
    made 'falling(700, 40)'
    holds "$(error_of 10) < 1e-5 && $(error_of 10 25) < 1e-9 && $(error_of 500) < 1e-9"
}

@test "wide data agrees with NumPy, whether or not the basis spans every row" {
    made 'falling(150, 1300).astype(np.float32)'
    holds "$(error_of 10) < 1e-5 && $(error_of 10 30) < 1e-5"
}

@test "a sparse matrix is centred, and any number of threads gives the same bytes" {
    made 'scipy.sparse.csr_matrix(random.poisson(5 * random.dirichlet(np.full(1500, 0.05), 6)[np.arange(400) % 6] * 20).astype(np.uint8))'
    holds "$(error_of 3 5) < 0.01 && $(error_of 100) < 1e-5"
    SEEP_THREADS=3 lowrank-code --model spectral x.seep | cat >three.seep
    SEEP_THREADS=1 lowrank-code --model spectral x.seep | cmp - three.seep
}

@test "a sparse matrix too large to be dense is coded" {
    made 'scipy.sparse.csr_matrix((np.ones(60000), random.integers(30000, size=60000), 3 * np.arange(20001)), (20000, 30000)).tocoo().tocsr()'
    SEEP_MEMORY=200000000 lowrank-code --model spectral --rank 2 --taper 4 x.seep | unpack Z >z.csv
    holds "$(wc -l <z.csv) >= 20000"
    fails 'a smaller --rank needs less' 'SEEP_MEMORY=200000000 lowrank-code --model spectral --rank 1000 x.seep'
}

@test "identical rows get zero codes, and huge ones a clear error" {
    made 'np.full((7, 3), 0.1)'
    notices 'the rows are all the same' 'lowrank-code --model spectral x.seep'
    made 'falling(9, 3) * 1e200'
    fails 'too large to square' 'lowrank-code --model spectral x.seep'
}

@test "the axes of very many wide rows come from a sample, and give nearly the code of all" {
    "$PYTHON" - <<'PY'
import numpy as np, scipy.sparse, seepstream
random, n = np.random.default_rng(0), 60000
group = np.sort(random.choice(4, n, p=[0.4, 0.3, 0.2, 0.1]))
columns = np.c_[group, random.integers(4, 1100, n)].ravel()
seepstream.write("x.seep", X=scipy.sparse.csr_matrix((np.ones(2 * n), columns, np.arange(n + 1) * 2)))
PY
    notices "25000 of 60000 rows" "lowrank-code -v --model spectral --rank 2 --taper 3 x.seep -o z.seep"
    "$PYTHON" - <<'PY'
import numpy as np, seepstream
x, z = seepstream.read("x.seep")["X"], seepstream.read("z.seep")["Z"]
mean = np.asarray(x.mean(0)).ravel()
w, axes = np.linalg.eigh((x.T @ x).toarray() - x.shape[0] * np.outer(mean, mean))
w, axes = w[::-1], axes[:, ::-1]
weight = w / (w + w[1])
exact = (x[::300].toarray() - mean) @ axes[:, :3] * (weight[:3] - weight[3]) / np.sqrt(w[:3])
assert np.linalg.norm(z[::300] @ z[::300].T - exact @ exact.T) < 0.05 * np.linalg.norm(exact @ exact.T)
PY
}

@test "--unit-rows and --unit-codes give what normalize would, in the codes and in the fit" {
    "$PYTHON" - <<'PY'
import numpy as np, scipy.sparse, seepstream
x = np.random.default_rng(0).poisson(0.5, (4200, 12)).astype("u1")
seepstream.write("dense", X=x)
seepstream.write("sparse", X=scipy.sparse.csr_matrix(x.astype("f4")))
PY
    for rows in dense sparse; do
        normalize --to Z $rows | lowrank-code --model spectral --rank 3 | normalize >apart
        notices "all zero" "lowrank-code --model spectral --rank 3 --unit-rows --unit-codes $rows -o together"
        agree --tolerance 0 apart together
    done
    misused "--model spectral" "lowrank-code --unit-codes dense"
}

@test "float32 rows keep their accuracy at any size or offset, and equal rows get equal bits wherever they are" {
    for rows in 'falling(203, 37) + 1e5' 'falling(203, 37) * 1e36' 'falling(203, 37) * 1e-41'; do
        made "np.tile($rows, (2, 1)).astype(np.float32)"
        holds "$(error_of 10 21) < 1e-5"
        "$PYTHON" -c "
import seepstream
z = seepstream.read('z.seep')['Z']
assert z.dtype == 'float32' and (z[:203] == z[203:]).all()"
    done
    SEEP_THREADS=3 lowrank-code --model spectral x.seep | cat >three.seep
    SEEP_THREADS=1 lowrank-code --model spectral x.seep | cmp - three.seep
    made '(10 * falling(203, 37) + 2e9).astype(np.int32)'
    holds "$(error_of 10 21) < 1e-5"
}
