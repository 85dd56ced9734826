#!/usr/bin/env bats

load helpers

@test "the scores are SciPy's Student densities" {
    "$PYTHON" "$ROOT/tests/oracle/learners.py" qda
}

@test "rows that are all the same are labelled at chance" {
    printf '1,1,a\n1,1,a\n1,1,b\n1,1,b\n1,1,\n' | pack --label-column 3 | qda | unpack >out.csv
    near "$(tail -n 1 out.csv | cut -d, -f3)" 0.45 0.06
}
