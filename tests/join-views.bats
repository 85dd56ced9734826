#!/usr/bin/env bats
# join, and views under any name.

load helpers

# Two views of the digits, a code of one, and their join.
branch() {
    normalize --sqrt --to roots | normalize --standardise --to standard |
        lowrank-code --model spectral --rank 10 --from roots --to code | join-views --from code=3,standard --to both
}

steps() {
    "$PYTHON" -c 'import gzip, re, sys
print(*(kind.decode() for kind in re.findall(rb"\0(sqrt|affine|spectral|join|unit)", gzip.open(sys.stdin.buffer).read())))'
}

@test "each view gets a total variance of 1, or its weight" {
    printf '1,0\n3,0\n' | pack | normalize --centre --to centred >two
    same "$(join-views --from X,centred=4 two | unpack Z)" $'1,0,-2,0\n3,0,2,0'
}

@test "a sparse view and a dense one give what two dense ones give" {
    printf 'a 1:1 3:2\nb 2:5\na 1:4\n' | pack | normalize --centre --to dense | join-views --from X,dense,X >sparse
    printf '1,0,2\n0,5,0\n4,0,0\n' | pack | normalize --centre --to dense | join-views --from X,dense,X >dense.seep
    contains "$(describe sparse | grep '^Z')" sparse
    unpack Z sparse | pack >a
    unpack Z dense.seep | pack >b
    agree a b --tolerance 1e-6
}

@test "extend replays a fit that branches, for a graph on a named view" {
    digits | branch | knn --from both | reweight --kernel local | poisson >run
    pack "$SAMPLE/digits.csv" --like run | extend run | unpack | cut -d, -f2 >extended
    unpack run | cut -d, -f2 >labelled
    holds "$(paste extended labelled | awk '$1 != $2' | wc -l) == 0 && $(sort -u labelled | wc -l) == 11"
}

@test "fit loses only the steps of what is replaced or dropped" {
    digits | branch >views
    same "$(steps <views)" "sqrt affine spectral join"
    same "$(normalize --from X --to standard views | steps)" "sqrt spectral unit"
    same "$(normalize --from roots views | steps)" "sqrt affine unit"
}

@test "other commands cope with named views and graphs" {
    digits | branch | knn --from both --to near | reweight --graph near --to weighed >views
    contains "$(subset --per-class 2 views | describe)" weighed
    same "$(subset --per-class 2 views | unpack standard | grep -c '^[0-9]')" 20
    [[ $(unpack near views) != "$(unpack weighed views)" ]]
    for shard in 1 2; do knn --from code --to other --connect --shard $shard/2 views >$shard.shard; done
    stitch 1.shard 2.shard >stitched
    knn --from code --to other --connect views >whole
    agree stitched whole
    contains "$(knn --from code views | draw)" '<svg'
}

@test "bad names and weights are refused" {
    digits >in
    misused "cannot name a record" "normalize --to a/b in"
    misused "cannot name a record" "normalize --to '' in"
    misused "kept for a record of type labels" "lowrank-code --to y in"
    misused "kept for a record of type matrix" "knn --to X in"
    misused "already has a" "normalize --to a in | knn --to a"
    misused "weight above 0" "join-views --from X=-1 in"
    misused "name the views" "join-views in"
    fails "no record colour" "join-views --from X,colour in"
}
