#!/usr/bin/env bats

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" && "$PYTHON" -c 'from neighbours import *; write_samples(); write_large_samples()'
}

setup() {
    common_setup
    cp "$BATS_FILE_TMPDIR"/*.seep .
    printf '%s\n' 0 1 3 7 | pack >line.seep
}

edges() {
    unpack W --format edges | tr '\t\n' ' ,'
}

@test "points on a line, by hand" {
    same "$(knn -k 1 --metric euclidean line.seep | edges)" "1 2 -1,2 3 -2,3 4 -4,"
    same "$(knn -k 1 --metric euclidean --mutual line.seep | edges)" "1 2 -1,"
    same "$(knn --radius 3 --metric euclidean line.seep | edges)" "1 2 -1,1 3 -3,2 3 -2,"
    same "$(knn --radius 1 --metric euclidean --connect line.seep | edges)" "1 2 -1,2 3 -2,3 4 -4,"
    same "$(knn --all-pairs --metric dot line.seep | edges)" "1 2 0,1 3 0,1 4 0,2 3 3,2 4 7,3 4 21,"
}

@test "every element type and layout gives NumPy's graph" {
    for name in f8 f4 f2 u1 i1 u2 i4 sparse; do
        for metric in cosine dot euclidean; do
            knn -k 7 --metric $metric $name.seep >$name.$metric
        done
    done
    knn -k 5 --metric euclidean counts.seep >counts
    knn -k 5 --mutual f8.seep >mutual
    knn --radius 0.7 f4.seep >radius
    knn --all-pairs sparse.seep >all
    "$PYTHON" - <<'END'
from glob import glob
from neighbours import check_graph
for metric in "cosine", "dot", "euclidean":
    assert len(glob(f"*.{metric}")) == 8
    for path in glob(f"*.{metric}"):
        check_graph(path, metric, 7)
check_graph("counts", "euclidean", 5)
check_graph("mutual", "cosine", 5, mutual=True)
check_graph("radius", "cosine", least=0.3)
check_graph("all", "cosine")
END
}

@test "identical rows choose the earliest, at a cosine of exactly 1" {
    same "$(printf '0.1,0.7\n%.0s' 1 2 3 4 | pack | knn -k 1 | edges)" "1 2 1,1 3 1,1 4 1,"
}

@test "a zero row gets a notice and edges of weight 0" {
    printf '%s\n' 3,4 0,0 4,3 | pack >zero.seep
    notices "1 row is all zero" "knn -k 1 zero.seep"
    same "$(knn -k 1 zero.seep | edges)" "1 2 0,1 3 0.96,"
}

@test "--connect reaches an island of identical rows" {
    { printf '5,5\n%.0s' {1..30} && printf '1,%s\n' {100..130}; } | pack >islands.seep
    contains "$(knn islands.seep | describe)" "2 components"
    contains "$(knn --connect islands.seep | describe)" "1 component"
    contains "$(knn -k 2 --mutual --connect --approximate surface.seep | describe)" " 1 component"
}

@test "threads and kernels change nothing" {
    digits >digits.seep
    for name in digits sparse; do
        knn -k 3 --connect $name.seep >usual
        SEEP_THREADS=1 SEEP_KERNEL=portable knn -k 3 --connect $name.seep | agree -t 0 - usual
        SEEP_THREADS=5 SEEP_KERNEL=avx2 knn -k 3 --connect $name.seep | agree -t 0 - usual
    done
    notices "by the portable kernels" "SEEP_KERNEL=portable knn -v f4.seep"
    SEEP_THREADS=1 knn --approximate surface.seep >one
    SEEP_THREADS=5 knn --approximate surface.seep | agree -t 0 - one
}

@test "--approximate finds the share asked for, even where rounding hides the distances" {
    notices "knn: probing" "knn -v --approximate surface.seep -o usual"
    notices "knn: probing" "knn -v --recall 0.7 --metric euclidean surface.seep -o rough"
    knn surface.seep | agree -t 0 - <(knn --recall 1 surface.seep)
    knn --approximate --metric euclidean specks.seep >specks
    knn --approximate --metric dot surface.seep >products
    knn -k 300 --recall 0.3 surface.seep | describe >long
    "$PYTHON" - <<'END'
from neighbours import recall
assert recall("usual", "cosine", 10) >= 0.98
assert 0.7 <= recall("rough", "euclidean", 10) < 0.98
assert recall("specks", "euclidean", 10) >= 0.98
assert recall("products", "dot", 10) >= 0.98
END
    contains "$(cat long)" "degrees 300 to"
}

@test "sparse rows stay sparse" {
    awk 'BEGIN { for (i = 0; i < 3000; i++) print 1, 1 + i % 100 ":1", 9000000 + i ":2" }' >wide.svm
    pack wide.svm >wide.seep
    contains "$(SEEP_MEMORY=200M knn -k 1 wide.seep | edges)" "1 101 0.2,"
}

@test "what cannot be done is refused" {
    fails "-k 4 needs at least 5 rows; there are 4" "knn -k 4 --metric euclidean line.seep"
    fails "row 2 has values too large" "printf '%s\n' 1 1e200 2 | pack | knn -k 1 --metric cosine"
    fails "row 3 has values too small" "printf '%s\n' 1 2 1e-200 | pack | knn -k 1 --metric cosine"
    fails "use a smaller --radius, or -k" "SEEP_MEMORY=200M knn --all-pairs surface.seep"
    fails "use a smaller -k" "SEEP_MEMORY=200M knn -k 5000 surface.seep"
    misused "--radius" "knn -k 2 --radius 1 line.seep"
    misused "--all-pairs" "knn --mutual --all-pairs line.seep"
    misused "--radius needs a distance" "knn --radius 1 --metric dot line.seep"
}

@test "one column is not compared by cosine unasked" {
    seq 30 | pack >one.seep
    for command in knn "knn --shard 1/2" "knn --shard 1/2 --approximate" bmatch sis-sim; do
        fails "--metric euclidean" "$command one.seep"
    done
    contains "$(knn --metric euclidean one.seep | describe)" " 1 component"
}
