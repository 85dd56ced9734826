#!/usr/bin/env bats

load helpers

setup() {
    common_setup
    digits | subset --per-class 20 >in.seep
}

# shards N COMMAND...: write 1.part to N.part.
shards() {
    local i count=$1
    shift
    rm -f ./*.part
    for ((i = 1; i <= count; i++)); do
        "$@" --shard "$i/$count" -o "$i.part"
    done
}

# stitches_to_whole N COMMAND...
stitches_to_whole() {
    shards "$@"
    shift
    same_output 'stitch ./*.part | zcat' "${*@Q} | zcat"
}

@test "shards of knn make the very stream of an unsharded run" {
    stitches_to_whole 1 knn in.seep
    stitches_to_whole 3 knn in.seep
    stitches_to_whole 3 knn -k 150 --metric dot in.seep
    stitches_to_whole 4 knn -k 2 --mutual --connect --metric euclidean in.seep
    stitches_to_whole 3 knn --radius 0.1 in.seep
    knn -k 2 in.seep | harmonic >labelled.seep
    stitches_to_whole 2 knn labelled.seep
}

@test "so do sparse rows, pixels, rows in many blocks and the approximate search" {
    "$PYTHON" - <<'END'
from neighbours import *
write_samples()
write_large_samples()
np.save("pictures.npy", np.random.default_rng(0).integers(0, 256, (700, 64, 64), "u1"))
END
    stitches_to_whole 3 knn --connect counts.seep
    pack pictures.npy >pictures.seep
    stitches_to_whole 3 knn -k 1 --connect pictures.seep
    stitches_to_whole 2 knn --recall 0.8 --connect surface.seep
}

@test "there may be more shards than rows" {
    printf '%s\n' 1,0 1,1 0,1 | pack >three.seep
    stitches_to_whole 5 knn -k 1 three.seep
}

@test "shards may come in any order, and from pipes" {
    shards 3 knn in.seep
    knn in.seep >whole.seep
    # shellcheck disable=SC2002 # a pipe is the point
    cat in.seep | knn --shard 2/3 | stitch 3.part - <(cat 1.part) | agree -t 0 - whole.seep
}

@test "from a file, a shard of knn runs in less memory than the rows take" {
    "$PYTHON" -c 'import numpy as np; np.save("big.npy", np.random.default_rng(0).random((50000, 128)))'
    pack big.npy --compress never >big.seep
    fails "out of memory" "SEEP_MEMORY=32M knn big.seep"
    SEEP_MEMORY=32M knn -k 3 --shard 700/2000 <big.seep >streamed
    knn -k 3 --shard 700/2000 < <(cat big.seep) >loaded
    cmp streamed loaded
}

@test "a missing, repeated, cut or foreign shard is named" {
    shards 4 knn in.seep
    fails "shard 3/4 is missing" "stitch 1.part 2.part 4.part"
    fails "shards 1/4, 4/4 are missing" "stitch 3.part 2.part"
    cp 2.part again
    fails "shard 2/4 is repeated: it is both 2.part and again" "stitch *.part again"
    head -c -30 2.part >short
    fails "short: the stream is cut short" "stitch [134].part short"
    fails "absent: No such file" "stitch [134].part absent"
    fails "in.seep: the stream has no part" "stitch in.seep *.part"

    knn -k 9 --shard 1/4 in.seep >options
    fails "options is a foreign shard" "stitch options [234].part"
    fails "knn --neighbours 9" "stitch options [234].part"
    knn --shard 1/5 in.seep >count
    fails "one of 5 shards, not of 4" "stitch count [234].part"
    digits | subset --per-class 20 --seed 2 | knn --shard 1/4 >input
    fails "input is a foreign shard" "stitch input [234].part -o out"
    fails "different input" "stitch input [234].part"
    [ ! -e out ]
}

@test "describe says which shard a file is, and other commands refuse it" {
    shards 2 knn in.seep
    contains "$(describe 2.part)" "shard 2/2 of W: 100 rows from row 101"
    fails "join the shards with stitch" "harmonic 1.part"
}

@test "--shard takes I/N, from 1" {
    for wrong in 0/3 4/3 3 1/ /2 -1/2 1/2/3 1/2x 1/99999999999999999999; do
        misused "should be I/N" "knn --shard=$wrong in.seep"
    done
}
