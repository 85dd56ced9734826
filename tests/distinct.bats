#!/usr/bin/env bats

load helpers

# Two groups of ten points, then five copies of row 3 and five of row 14.
setup() {
    common_setup
    seq 20 | awk '{ print $1 + 100 * ($1 > 10) "," $1 % 3 }' >clean.csv
    { cat clean.csv && for _ in 1 2 3 4 5; do sed -n '3p; 14p' clean.csv; done; } >rows.csv
    printf 'id,label\n1,low\n20,high\n' >known.csv
}

answers() {
    sed -n "$1" | cut -d, -f2,3 | sort -u
}

@test "copies go and come back, with their own ids and labels" {
    seq 30 | sed 's/^/r/' >ids
    printf 'id,label\nr1,low\nr30,high\n' >named.csv
    pack rows.csv --ids ids --labels named.csv >whole
    same_output 'distinct whole | unpack X | tail -n +2 | cut -d, -f2-' 'pack clean.csv | unpack X'
    contains "$(distinct whole | unpack y)" r14,high
    for record in X y id; do
        same_output "distinct whole | distinct --restore | unpack $record" "unpack $record whole"
    done
}

@test "matrices of many blocks come back whole, and each copy hangs from its original" {
    "$PYTHON" - <<'END'
import subprocess, numpy as np, scipy.sparse, seepstream
rng = np.random.default_rng(0)
of = rng.integers(3000, size=4000)
X = rng.normal(size=(3000, 100))[of]
Z = scipy.sparse.csr_matrix(np.maximum(X, 0))
seepstream.write("in", X=X, Z=Z)
subprocess.run("distinct in | knn -k 3 --from X -o few && distinct --restore <few >all", shell=True, check=True)
few, whole = seepstream.read("few"), seepstream.read("all")
first = np.sort(np.unique(of, return_index=True)[1])
assert (few["X"] == X[first]).all() and (few["Z"] != Z[first]).nnz == 0
assert (whole["X"] == X).all() and (whole["Z"] != Z).nnz == 0
W, small = scipy.sparse.csr_matrix(whole["W"]), scipy.sparse.csr_matrix(few["W"])
assert (W[first][:, first] != small).nnz == 0
copies = np.setdiff1d(np.arange(4000), first)
hanging = W[copies]
assert hanging.nnz == len(copies) and (of[hanging.indices] == of[copies]).all()
shares = np.asarray(hanging[:, first].sum(0)).ravel()
assert np.allclose(shares[shares > 0], (abs(small).sum(1).A1 / small.getnnz(1))[shares > 0])
END
}

@test "a stream without copies passes through" {
    pack clean.csv >whole
    distinct whole | distinct --restore | agree whole -
}

@test "zeros of either sign, stored or not, are equal; pictures and texts are compared too" {
    contains "$(printf '0,1\n-0.0,1\n1,0\n' | pack | distinct | describe)" "2 x 2"
    contains "$(printf 'a 1:0 2:1\na 2:1\nb 1:1\n' | pack | distinct | describe)" "2 x 2"
    cp -R "$SAMPLE/textures/spots" . && cp spots/1.png spots/again.png
    same "$(pack spots | distinct | unpack id | grep -c png)" 12
    same "$(printf 'n,text\n1,a b\n1,a c\n1,a b\n' | pack --text-column text | distinct | unpack text | grep -c 'a [bc]')" 2
}

@test "in label the others get what they would without the copies, and each group one answer" {
    label rows.csv --labels known.csv --save run >got
    same_output 'head -n 21 got' 'label clean.csv --labels known.csv'
    same "$(answers '4p; 22~2p' <got | wc -l) $(answers '15p; 23~2p' <got | wc -l)" "1 1"
    same_output 'label run' 'cat got'
    contains "$(suggest run)" id
    contains "$(pack clean.csv --like run | extend run | unpack)" 14,high
}

@test "a labelled copy lends its label, and where labels differ the commonest wins" {
    printf '21,odd\n22,low\n24,high\n26,high\n28,high\n' >>known.csv
    label rows.csv --labels known.csv | cut -d, -f1-3 >got
    same "$(answers '4p; 24p; 30p' <got | awk -F, '{ print $1, $2 + 0 }')" "odd 1"
    same "$(answers '15p; 31p' <got | awk -F, '{ print $1, $2 + 0 }')" "high 0.75"
    contains "$(<got)" 22,low
}

@test "given class sizes count the copies" {
    for _ in $(seq 60); do sed -n 3p clean.csv; done >>rows.csv
    printf 'label,count\nlow,75\nhigh,15\n' >sizes.csv
    same "$(label rows.csv --labels known.csv --sizes sizes.csv | grep -c high)" 15
}

@test "rows that a given graph tells apart are not merged" {
    seq 29 | awk '{ print $1 "," $1 + 1 }' >edges.csv
    line=$(label rows.csv --graph edges.csv --labels known.csv --explain)
    [[ $line == *"| seep pool"* && $line != *distinct* ]]
}

@test "what cannot be done is refused" {
    fails "before subset" "pack rows.csv --labels known.csv | distinct | subset --per-class 1 | distinct --restore"
    fails "by which to tell copies" "echo 1,2 >edges; pack --graph edges | distinct"
}
