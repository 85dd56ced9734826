#!/usr/bin/env bats
# examples/cluster by make and by GNU parallel. Its Slurm run needs root, and is `make slurm-test` there.

load helpers

example() {
    make -C "$ROOT/examples/cluster" SEEP="$SEEP_BUILD/bin/seep" OUT="$PWD/out" SHARDS=3 "$@"
}

# check_engine TARGET VARIABLE=VALUE...
check_engine() {
    local before
    example "$@"
    before=$(stat --format '%i %y' out/input out/[13].shard)
    mv out/labelled.csv first.csv
    rm out/2.shard
    example "$@"
    same "$(stat --format '%i %y' out/input out/[13].shard)" "$before"
    cmp first.csv out/labelled.csv
    same "$(wc -l <out/labelled.csv)" 1798
}

@test "make -j labels every row from a sample, and a rerun redoes only what is missing" {
    check_engine -j2 SAMPLE=600
    contains "$(describe out/run)" "600 rows"
    same_output 'cat out/labelled.csv' 'extend out/run <out/input | unpack'
    same_output 'grep ,given out/labelled.csv | cut -d, -f1,2' "sed 1d \"\$SAMPLE/known.csv\" | sort -n"
    holds "$(cut -d, -f1,2 out/labelled.csv | grep -cFxf "$SAMPLE/truth.csv") > 0.9 * 1797"
}

@test "under GNU parallel, a killed task is all that is done again" {
    command -v parallel || skip "GNU parallel is not installed"
    cd "$ROOT/examples/cluster"
    PARALLEL_HOME=$BATS_TEST_TMPDIR SEEP=$SEEP_BUILD/bin/seep ./kill-a-task parallel
}

@test "the graph can be sharded instead, and other settings start afresh" {
    check_engine JOB="knn -k 10 --connect"
    knn -k 10 --connect out/input | reweight --kernel local | poisson | unpack | cmp - out/labelled.csv
    example JOB="knn -k 4"
    contains "$(describe out/graph)" "knn --neighbours 4"
}
