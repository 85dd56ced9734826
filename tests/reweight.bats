#!/usr/bin/env bats

load helpers

weights() {
    unpack W --format edges | awk '{ printf "%.6g ", $3 }'
}

@test "each kernel, by hand" {
    printf '%s\n' 3,4 6,8 -3,0 | pack | knn --all-pairs >three.seep
    same "$(reweight three.seep | weights)" "50 0 0 "
    same "$(reweight --kernel cosine three.seep | weights)" "1 0 0 "
    same "$(reweight --kernel binary three.seep | weights)" "1 1 1 "
    same "$(reweight --kernel gaussian --sigma 5 three.seep | weights)" "0.367879 0.12493 0.00302755 "
    same "$(reweight --kernel local -k 1 --metric euclidean three.seep | weights)" "0.0183156 0.00915782 1e-06 "
}

@test "the kernels agree with NumPy, and local follows the graph's metric and k" {
    "$PYTHON" -c 'import neighbours; neighbours.write_samples()'
    knn -k 6 f4.seep | reweight --kernel local >cosine
    knn -k 6 --metric euclidean sparse.seep | reweight --kernel local -k 4 --sharpness 8 --shared >shared
    knn -k 3 --mutual f8.seep | reweight --kernel local --metric euclidean --shared >ragged
    knn f8.seep | reweight --kernel gaussian >bell
    knn counts.seep | reweight >products
    "$PYTHON" - <<'END'
from neighbours import *

def check(path, expected):
    x, w = vectors_of(path)
    np.testing.assert_allclose(w.data, expected(x, pattern(w))[w.row, w.col], rtol=1e-10, err_msg=path)

check("cosine", lambda x, edges: local_weights(np.sqrt(abs(2 - 2 * similarities(x, "cosine"))), edges, 6))
check("shared", lambda x, edges: local_weights(cdist(x, x), edges, 4, 8, True))
check("ragged", lambda x, edges: local_weights(cdist(x, x), edges, 10, 4, True))
check("bell", lambda x, edges: np.exp(-(cdist(x, x) / cdist(x, x)[edges].mean()) ** 2))
check("products", lambda x, edges: x @ x.T)
END
}

@test "identical rows give each other 1, and a bridge keeps a weight" {
    printf '%s\n' 2 2 2 900 900 900 | pack | knn -k 2 --metric euclidean --connect >twins.seep
    same "$(reweight --kernel local twins.seep | weights)" "1 1 1e-06 1 1 1 1 "
    same "$(printf '%s\n' 2 2 | pack | knn -k 1 --metric euclidean | reweight --kernel gaussian | weights)" "1 "
    notices "1 of the 7 weights came to 0" "reweight --kernel gaussian --sigma 1 twins.seep"
}

@test "threads change nothing" {
    digits | knn >graph.seep
    SEEP_THREADS=1 reweight --kernel local --shared graph.seep >one
    SEEP_THREADS=5 reweight --kernel local --shared graph.seep | agree -t 0 - one
}

@test "only binary does without vectors" {
    printf 'a b 3\nb c 4\n' >edges.txt
    pack --graph edges.txt >graph.seep
    same "$(reweight --kernel binary graph.seep | weights)" "1 1 "
    fails "has no X" "reweight graph.seep"
    fails "has no W" "printf '1\n2\n' | pack | reweight"
}

@test "an option of another kernel is a usage error" {
    misused "--sigma applies only to --kernel gaussian" "reweight --sigma 1 </dev/null"
    misused "--shared applies only to --kernel local" "reweight --kernel gaussian --shared </dev/null"
}

@test "by cosine, rows of zeros neither take a label nor pass one on" {
    printf '%s\n' 9,0 0,9 9,1 1,9 8,1 1,8 0,0 0,0 >rows.csv
    printf 'id,label\n3,a\n4,b\n' >known.csv
    pack rows.csv --labels known.csv | knn -k 2 | reweight --kernel local | poisson | unpack >out.csv
    same "$(sed 1d out.csv | cut -d, -f2 | tr '\n' ,)" "a,b,a,b,a,b,,,"
}

@test "--from-weights gives the vectors' weights without them" {
    { tail -n 200 "$ROOT/share/sample/digits.csv" && printf '0,%.0s' {1..63} && echo 0; } | pack >rows.seep
    for metric in cosine euclidean; do
        knn --metric $metric rows.seep >$metric.seep
        for kernel in gaussian "local --shared"; do
            same_output "reweight --metric $metric --kernel $kernel $metric.seep | unpack W --format edges" \
                "reweight --metric $metric --kernel $kernel --from-weights $metric.seep | unpack W --format edges"
        done
    done
    fails "not the cosines that knn writes" "reweight --kernel local --metric cosine --from-weights euclidean.seep"
    fails "not the negated distances" "reweight --kernel local --metric euclidean --from-weights cosine.seep"
}
