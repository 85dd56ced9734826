#!/usr/bin/env bats

load helpers

@test "the linear model is scikit-learn's, dense or sparse, and so are the kernels" {
    "$PYTHON" "$ROOT/tests/oracle/learners.py" ridge kernels
}

@test "more labels than a batch holds are used, and a common scale changes nothing" {
    awk 'BEGIN { for (i = 0; i < 2600; i++) print sin(i) "," cos(i * i) "," (sin(i) > cos(i * i) ? "a" : "b") }' >rows.csv
    pack rows.csv --label-column 3 | holdout --per-class 1100 >in.seep
    holds "$(ridge in.seep | accuracy) > 97"
    same_output 'ridge in.seep | unpack | cut -d, -f2' 'normalize --times 1e-200 in.seep | ridge | unpack | cut -d, -f2'
}

@test "a batch that takes every fifth label still has some of each fold" {
    "$PYTHON" -c 'import numpy as np
truth = np.arange(10200) % 2
np.save("rows.npy", np.random.default_rng(0).normal(size=(10200, 2)) + 8 * truth[:, None])
np.savetxt("known.csv", np.c_[1:10001, truth[:10000]], "%d", ",", header="id,label", comments="")'
    same "$(pack rows.npy --labels known.csv | ridge | unpack | tail -n 200 | cut -d , -f 2 | tr -d '\n')" \
        "$(printf '01%.0s' {1..100})"
}
