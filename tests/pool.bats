#!/usr/bin/env bats

load helpers

setup_file() {
    "$PYTHON" "$ROOT/tests/oracle/pool_sets.py" "$BATS_FILE_TMPDIR"
}

# labelled NAME [OPTION...]: label a set of pool_sets.py into out.csv and run.seep, and print the accuracy.
labelled() {
    local data=$BATS_FILE_TMPDIR/$1
    label "$data.npy" --labels "$data.known" --truth "$data.truth" --save run.seep "${@:2}" >out.csv 2>said &&
        accuracy <run.seep
}

# mean_confidence FIRST LAST: of the inferred rows among those.
mean_confidence() {
    awk -F, -v first="$1" -v last="$2" '$4 == "inferred" && $1 >= first && $1 <= last { sum += $3; n++ }
        END { print sum / n }' out.csv
}

@test "diffusion is its series, the pool a weighted sum, and no label leaks into its own fold" {
    "$PYTHON" "$ROOT/tests/oracle/learners.py" diffusion mixture left_out
}

@test "where two columns of forty matter, the labels choose trees and say so" {
    holds "$(labelled few) > 93"
    contains "$(unpack trust run.seep)" 'trees on the columns'
    contains "$(unpack trust run.seep)" 'the graph did not help'
}

@test "a class of a tenth is not swollen, and the confidence is the chance of being right" {
    right=$(labelled rare)
    holds "$right > 91.5"
    near "$(grep -c ,c1, out.csv)" "$(grep -c ,c1 "$BATS_FILE_TMPDIR/rare.truth")" 70
    near "$(mean_confidence 1 2000)" "$right / 100" 0.03
}

@test "a class with one label among three hundred is not lost" {
    labelled lone
    holds "$(tail -n 60 out.csv | grep -c ,c2,) >= 54 && $(grep -c ,c2, out.csv) <= 70"
}

@test "a class without a label gets a low confidence, in extend too" {
    labelled unnamed
    holds "$(mean_confidence 801 860) < 0.5 && $(mean_confidence 1 800) > 0.9"
    pack "$BATS_FILE_TMPDIR/unnamed.npy" --like run.seep | extend run.seep | unpack >out.csv
    holds "$(mean_confidence 801 860) < 0.5 && $(mean_confidence 1 800) > 0.9"
}

@test "classes that differ only in level are told apart at any width" {
    for name in level49 level50 level400 faint; do
        holds "$(labelled "$name") > 98"
    done
}

@test "a given graph helps the features if it follows the classes, and is outweighed if not" {
    alone=$(labelled linked)
    holds "$(labelled linked --graph "$BATS_FILE_TMPDIR/alike.tsv") > $alone + 15"
    holds "$(labelled linked --graph "$BATS_FILE_TMPDIR/random.tsv") > $alone - 2"
    same_output 'label run.seep' 'cat out.csv'
}

@test "extend applies the learners that were trusted, and marks what resembles nothing" {
    labelled few
    pack "$BATS_FILE_TMPDIR/few.npy" | unpack X >all.csv
    head -n 600 all.csv >old.csv
    label old.csv --labels "$BATS_FILE_TMPDIR/few.known" --save run.seep >out.csv
    (tail -n 300 all.csv && head -n 1 all.csv | sed 's/[0-9.]\+/250/g') >new.csv
    pack new.csv --like run.seep | extend run.seep >new.seep
    unpack new.seep | sed '1d;$d' | cut -d, -f2 >got
    holds "$(tail -n 300 "$BATS_FILE_TMPDIR/few.truth" | cut -d, -f2 | paste - got | awk '$1 == $2' | wc -l) > 275"
    unpack novel new.seep >marks
    holds "$(tail -n 1 marks) == 1 && $(grep -c 1 marks) < 20"
}

@test "each trial uses only its own labels, on any number of threads" {
    learners=poisson:W,diffusion:W,ridge:X,forest:X,qda:X,self-training:X
    digits | subset --per-class 30 | knn >graph.seep
    holdout --per-class 4 --trials 3 graph.seep >three.seep
    same_output "SEEP_THREADS=1 pool --learners $learners three.seep" "SEEP_THREADS=3 pool --learners $learners three.seep"
    pool --learners "$learners" three.seep | unpack >all.csv
    awk -F, '$1 == 3 && $5 == "given" { print $2 "," $3 }' all.csv >third.csv
    same_output "sed -n 's/^3,//p' all.csv" "pack graph.seep --labels third.csv | pool --learners $learners | unpack | sed 1d"
}

@test "a contracted graph and views on disk keep a tiny class, and an unnamed one apart" {
    pack "$BATS_FILE_TMPDIR/long.npy" --labels "$BATS_FILE_TMPDIR/long.known" | knn -k 8 --metric euclidean |
        reweight --kernel local -k 8 >graph.seep
    same_output "SEEP_THREADS=1 pool --learners poisson:W=3,ridge:X graph.seep | cat" \
        "SEEP_THREADS=3 pool -v --learners poisson:W=3,ridge:X graph.seep 2>said | tee run.seep"
    grep -q '21040 rows are contracted' said
    unpack --summary summary.json run.seep >out.csv
    same_output 'head -n 20541 out.csv | cut -d, -f1,2' "head -n 20541 $BATS_FILE_TMPDIR/long.truth"
    grep -q '"rows": 500}' summary.json
    holds "$(mean_confidence 20541 21040) < 0.4"
    same "$(pool --learners poisson:W graph.seep | unpack | grep -c unreached)" 500
    same_output 'ridge graph.seep | unpack | sed -n 2,12001p | cut -d, -f2 | uniq' 'echo c0'
}

@test "with many classes a row keeps its leading scores, unless all are asked for" {
    pack "$BATS_FILE_TMPDIR/many.npy" --labels "$BATS_FILE_TMPDIR/many.known" >in.seep
    ridge --compress never in.seep >run.seep
    describe run.seep | grep -q 'the leading 174 of each row'
    pool --learners ridge:X --all-scores --compress never in.seep >all.seep
    same_output 'unpack run.seep' 'unpack all.seep'
    label in.seep --scores --explain | grep -q -- --all-scores
    unpack F --format npy run.seep >leading.npy
    "$PYTHON" -c 'import numpy as np, seepstream
kept, every = np.load("leading.npy"), seepstream.read("all.seep")["F"].score[0]
assert (kept == seepstream.read("run.seep")["F"].score[0]).all()
assert np.allclose(every.sum(1), 1) and (np.sort(kept)[:, -174:] == np.sort(every)[:, -174:]).all()
assert (kept[kept > 0] == every[kept > 0]).all() and (kept > 0).sum(1).max() == 174'
}

@test "known sizes are met" {
    printf 'label,count\nc0,3\nc1,1\n' >sizes.csv
    labelled rare --sizes sizes.csv
    near "$(grep -c ,c1, out.csv)" 500 3
}

@test "what describes the scores goes with them, and the list of learners outlasts the labels" {
    digits | subset --per-class 10 | knn | holdout --per-class 2 | pool --learners ridge:X >pooled.seep
    fails 'no record model' 'harmonic pooled.seep | unpack model'
    same "$(holdout --per-class 3 pooled.seep | tune)" 'seep pool --learners ridge:X'
}

@test "a bad list is refused" {
    digits >in.seep
    misused 'name the learners' 'pool in.seep'
    misused "no method 'rigde'" 'pool --learners rigde:X in.seep'
    for learner in ridge ridge: ridge:X= ridge:X=nan ridge:X=3x; do
        misused 'METHOD:RECORD' "pool --learners $learner in.seep"
    done
    fails 'no W' 'pool --learners poisson:W in.seep'
    fails 'another learner' 'pool --learners self-training:X in.seep'
}
