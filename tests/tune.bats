load helpers

setup_file() {
    "$PYTHON" "$ROOT/tests/oracle/kinds.py" "$BATS_FILE_TMPDIR"
}

# tuned NAME [OPTION...]: the line for one of the sets of kinds.py.
tuned() {
    pack "$BATS_FILE_TMPDIR/$1".np? --labels "$BATS_FILE_TMPDIR/$1.known" | tune "${@:2}" 2>/dev/null
}

# suits NAME 'START OF THE LINE' ACCURACY
suits() {
    local line data=$BATS_FILE_TMPDIR/$1
    line=$(tuned "$1")
    same "${line:0:${#2}}" "$2"
    holds "$(pack "$data".np? --labels "$data.known" --truth "$data.truth" | sh -c "$line" | accuracy) >= $3"
}

@test "points in the plane are left as they are" {
    suits moons 'seep knn -k 20 --connect --metric euclidean --from X |' 99
}

@test "a table's columns are brought to one scale, and a constant one does no harm" {
    suits table 'seep normalize --robust | seep knn' 99
}

@test "embeddings get unit length and a code" {
    suits embeddings 'seep lowrank-code --model spectral' 99
    contains "$(tuned embeddings)" '--from X --unit-rows'
}

@test "classes that differ only in length keep their lengths" {
    suits lengths 'seep knn -k 20 --connect --metric euclidean --from X |' 99
}

@test "sparse counts get tf-idf" {
    suits counts 'seep normalize --tf-idf --unit --to terms | seep lowrank-code' 99
}

@test "rows of pixels are recognised, with their width" {
    suits pictures 'seep hog --width 20 --grid 8x5' 99
    contains "$(tuned pictures --features raw)" 'seep normalize --unit | seep lowrank-code'
}

@test "dozens of identical rows, and a class of 2%, are ordinary" {
    suits copies 'seep distinct | seep lowrank-code' 99
    suits rare 'seep knn' 99
}

@test "categories beside measurements are standardised" {
    seq 60 | awk 'BEGIN { print "a,b,colour" } { print $1 * 100 "," $1 % 7 "," ($1 % 2 ? "red" : "blue") }' >mixed.csv
    contains "$(pack mixed.csv | tune)" 'seep normalize --robust |'
}

@test "the line depends on the number of classes, and not on the labels or the threads" {
    data=$BATS_FILE_TMPDIR/embeddings
    other=$(pack "$data.npy" --truth "$data.truth" | holdout --per-class 1 --trials 4 | SEEP_THREADS=3 tune)
    same "$other" "$(SEEP_THREADS=1 tuned embeddings)"
}

@test "without labels the line only records the learners, and with a graph it starts at the labels" {
    data=$BATS_FILE_TMPDIR/moons
    [[ $(pack "$data.npy" | tune) == *--record-only ]]
    [[ $(pack "$data.npy" --labels "$data.known" | knn | tune) == 'seep pool '* ]]
}

@test "many rows get approximate neighbours" {
    seq 21000 | awk '{ print $1 % 145 "," int($1 / 145) }' >many.csv
    contains "$(pack many.csv | tune)" '--approximate'
}

@test "--kind overrides what the rows look like, if they can be of that kind" {
    contains "$(tuned moons --kind table)" 'seep normalize --'
    contains "$(tuned pictures --kind coordinates)" 'seep knn -k 20 --connect --metric euclidean --from X |'
    contains "$(label "$BATS_FILE_TMPDIR/moons.npy" --save run --kind vectors --explain)" '| seep normalize --'
    fails 'needs a graph' "pack '$BATS_FILE_TMPDIR/moons.npy' | tune --kind graph"
    fails 'needs columns of numbers' "pack '$SAMPLE/textures' | tune --kind table"
    misused 'takes auto, graph' 'label --kind tabel'
}

@test "hog needs pictures, and a graph needs two rows" {
    fails 'do not look like any' "pack '$BATS_FILE_TMPDIR/embeddings.npy' | tune --features hog"
    fails 'at least 2 rows' 'echo 1,2 | pack | tune'
}

@test "embeddings with one class in nine rows of ten are compared by distance" {
    "$PYTHON" - <<'END'
import numpy as np
from sklearn.datasets import make_blobs
for name, values in zip(("rows", "truth"), make_blobs([900, 100], n_features=128, cluster_std=18, random_state=1)):
    np.save(name, values)
END
    pack rows.npy --truth truth.npy | holdout --per-class 3 --trials 5 >trials.seep
    line=$(tune trials.seep)
    contains "$line" "--metric euclidean"
    holds "$(sh -c "$line" <trials.seep | accuracy) > 98"
}
