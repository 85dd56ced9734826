#!/usr/bin/env bats

load helpers

@test "the votes follow scikit-learn's forests" {
    "$PYTHON" "$ROOT/tests/oracle/learners.py" trees
}

@test "the seed decides the trees, and the threads do not" {
    digits | subset --per-class 20 | holdout --per-class 5 >in.seep
    same_output 'SEEP_THREADS=1 trees in.seep' 'SEEP_THREADS=3 trees in.seep'
    trees in.seep | unpack >one.csv
    trees --seed 2 in.seep | unpack >two.csv
    run -1 cmp -s one.csv two.csv
}
