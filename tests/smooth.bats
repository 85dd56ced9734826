#!/usr/bin/env bats

load helpers

@test "it is a power of the normalised adjacency matrix" {
    "$PYTHON" "$ROOT/tests/oracle/learners.py" smooth
}

@test "two joined rows share their values, a lone one keeps its own, and a negative weight is refused" {
    printf '2,0\n0,4\n7,7\n' >rows.csv
    echo '1 2 5' >edges.txt
    same "$(pack rows.csv --graph edges.txt | smooth | unpack smoothed | xargs)" '1,2 1,2 7,7'
    echo '1 2 -1' >edges.txt
    fails 'negative weight' 'pack rows.csv --graph edges.txt | smooth'
}
