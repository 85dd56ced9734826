#!/usr/bin/env bats
# One odd value does not spoil the rest.

load helpers

setup_file() {
    "$PYTHON" "$ROOT/tests/oracle/odd_values.py" "$BATS_FILE_TMPDIR"
}

setup() {
    common_setup
    ln -s "$BATS_FILE_TMPDIR"/* .
}

# labelled FILE: what it was taken for, and the labels of its first 150 rows.
labelled() {
    label "$1" --labels known.csv 2>said | sed -n 2,151p | cut -d, -f2 >labels
    grep 'taking the rows' said && cat labels
}

@test "a row of 9999s, cells of -999, copies and a common scale change neither the kind nor a label" {
    for kind in table wide counts; do
        labelled $kind-clean.npy >expected
        cmp labels truth
        for spoiled in row cells copies huge tiny vast; do
            labelled $kind-$spoiled.npy >got
            diff expected got
        done
    done
}

@test "the digits are pictures at any scale" {
    few_digits
    label few.csv --labels few-known.csv 2>said | cut -d, -f2 >expected
    contains "$(<said)" "as pictures"
    for scale in e25 e-25; do
        sed "2,\$ s/[0-9][0-9]*/&$scale/g" few.csv | label --labels few-known.csv 2>said | cut -d, -f2 >got
        contains "$(<said)" "as pictures"
        holds "$(paste expected got | awk '$1 != $2' | wc -l) <= 2"
    done
}

@test "extend uses the metric that built the graph" {
    digits | knn | reweight --kernel local | poisson >run
    same "$(unpack W-metric run | xargs)" "X cosine"
    head -n 200 "$SAMPLE/digits.csv" >new.csv
    awk -F, -v OFS=, 'NR > 1 { for (i = 1; i <= NF; i++) $i /= 4 } 1' new.csv >quarter.csv
    same_output 'pack new.csv --like run | extend run | unpack' 'pack quarter.csv --like run | extend run | unpack'
    same "$(knn --metric euclidean run | unpack W-metric | xargs)" "X euclidean"
    echo 1,2 >edges.csv
    fails 'no record W-metric' 'pack run --graph edges.csv | unpack W-metric'
}

@test "an outlier in new rows is pulled in as in the saved ones" {
    label wide-clean.npy --labels known.csv --kind table --save run >/dev/null
    pack wide-cells.npy --like run | extend run | unpack | tail -n +2 | cut -d, -f2 >labels
    cmp labels truth
}

@test "51 states do not decide the graph" {
    label states.csv --save run
    unpack W run | tr '\t' , | awk -F, 'NR == FNR { state[FNR - 1] = $4; next }
        $1 + 0 { edges++; alike += state[$1] == state[$2] } END { exit !(edges > 3000 && alike < edges / 4) }' states.csv -
}

@test "an embedding in one cell takes the road of the same numbers in an array" {
    same_output 'pack embedding.csv --labels known.csv | tune' 'pack wide-clean.npy --labels known.csv | tune'
    same_output 'label embedding.csv --labels known.csv' 'label wide-clean.npy --labels known.csv'
}

@test "a large offset in every value changes no label" {
    labelled table-clean.npy >expected
    "$PYTHON" -c 'import numpy as np; np.save("offset.npy", np.load("table-clean.npy").astype(float) + 1e9)'
    same_output 'labelled offset.npy' 'cat expected'
}
