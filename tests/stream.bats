#!/usr/bin/env bats
# The container: seep-stream(5), lineage, and streams of every released version.

load helpers

records() {
    describe "$@" | awk 'NR > 3 && !NF { exit } NR > 3 { printf "%s%s(%s)", (NR > 4 ? " " : ""), $1, $3 }'
}

@test "a reader made from the manual gets every record, stored or deflated" {
    digits | normalize | knn -k 3 | harmonic >deflated.seep 2>/dev/null
    pack deflated.seep --compress never >stored.seep
    gzip -t deflated.seep stored.seep
    "$PYTHON" - <<'END'
import os, numpy as np, seepstream
X = np.loadtxt(os.environ["SAMPLE"] + "/digits.csv", delimiter=",", skiprows=1)
for path in "deflated.seep", "stored.seep":
    r = seepstream.read(path)
    assert r.rows == 1797 and r["columns"][:2] == ["r1c1", "r1c2"] and r["truth"].classes == list("0123456789")
    assert np.allclose(r["X"], X / np.linalg.norm(X, axis=1, keepdims=True), atol=1e-7)
    i, j = r["W"].nonzero()
    assert np.allclose(r["W"][i, j], (r["X"][i] * r["X"][j]).sum(1), atol=1e-6)
    assert (r["y"].label >= 0).sum() == 30 and r["F"].score.shape == (1, 1797, 10)
    assert r["fit"][-1].kind == "unit" and r["history"][1].endswith("\tnormalize --unit")
    assert r.parents["W"] == ["X"] and sorted(r.parents["F"]) == ["W", "y"]
END
}

# The files of tests/streams are never made again: they stand for what users have kept.
@test "every record of a stream of each version holds what it did" {
    for version in 1 2; do
        cd "$ROOT/tests/streams/$version"
        while read -r stream record digest; do
            same "$stream $record $(unpack "$record" "$stream" | sha256sum | cut -c 1-16)" "$stream $record $digest"
        done <records.txt
        holds "$(wc -l <records.txt) >= 34"
    done
}

@test "version 2 runs still show their rows, estimate, take a round and label new rows" {
    cp "$ROOT"/tests/streams/2/*.seep .
    contains "$(suggest -n 1 table.seep)" ,2024-0
    contains "$(estimate table.seep)" %
    same "$(label table.seep | sed -n 17,31p | cut -d , -f 2 | tr -d '\n')" abcabcabcabcabc
    cut -d , -f 1-5 "$ROOT/tests/streams/2/table.csv" | sed -n '1p;20,22p' >new.csv
    same "$(label new.csv --like table.seep | cut -d , -f 2 | xargs)" "label a b c"
    printf 'text\nI was charged twice for my invoice\nThe app crashes when I press the button\n' >new.csv
    same "$(label new.csv --like text.seep | cut -d , -f 2 | xargs)" "label billing bug"
}

@test "version 1 streams can still be labelled, extended and stitched" {
    cp "$ROOT"/tests/streams/1/* .
    same "$(label table.seep | wc -l)" 25
    same "$(pack table.csv --id-column name --like table.seep | extend table.seep | unpack | cut -d , -f 2 | xargs)" \
        "label 猫 -1 -1 猫 猫 -1 猫 -1"
    cut -d ' ' -f 2- counts.svm | sed 's/^/9 /' >new.svm
    same "$(pack new.svm --unlabelled 9 --like counts.seep | extend counts.seep | unpack | cut -d , -f 2 | xargs)" \
        "label 1 0 1 0 1 0"
    same "$(pack "$SAMPLE"/textures/stripes --resize 16x16 --like pictures.seep | extend pictures.seep | unpack | wc -l)" 13
    contains "$(stitch 2.shard 1.shard | describe)" "50 edges; degrees 3 to 6, mean 4.17; 1 component"
}

@test "members are stored into a pipe and deflated into a file, unless told otherwise" {
    digits >file.seep
    digits | cat >piped.seep
    digits --compress always | cat >always.seep
    holdout --per-class 1 piped.seep >forwarded.seep
    holds "$(wc -c <file.seep) * 2 < $(wc -c <piped.seep) && $(wc -c <forwarded.seep) * 2 < $(wc -c <piped.seep)"
    cmp file.seep always.seep
    same_output 'zcat file.seep' 'zcat piped.seep'
}

@test "a stream cut at any point, or with a member dropped, repeated or appended, is refused" {
    digits | normalize | cat >whole
    "$PYTHON" - <<'END'
import random, subprocess, seepstream
whole = open("whole", "rb").read()
parts = list(seepstream.members(whole))
random.seed(0)
damaged = [whole[:at] for at in [1, 20, len(whole) - 1, *random.sample(range(len(whole)), 10)]] + [whole + b"\n", whole * 2]
for i in range(len(parts)):
    damaged += [b"".join(parts[:i] + parts[i + 1:]), b"".join(parts[:i + 1] + parts[i:])]
for at in range(44):
    damaged.append(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1:])
for data in damaged:
    done = subprocess.run(["holdout", "--per-class", "1"], input=data, capture_output=True)
    assert done.returncode == 1 and b"stream" in done.stderr, done.stderr
END
    fails "not a seep stream; pack makes one" "describe $SAMPLE/digits.csv"
    fails "not a seep stream" "gzip <$SAMPLE/digits.csv | describe"
}

@test "sizes and values in a stream are not trusted" {
    "$PYTHON" - <<'END'
import numpy as np, scipy.sparse, seepstream as s
s.write("nan", X=np.array([[1, 2], [3, np.nan]]))
s.write("uneven", id=["a", "b", "c"], X=np.ones((2, 2)))
s.write("class", X=np.ones((2, 2)), y=s.Labels(["a"], [[0, 1]]))
s.write("loop", X=np.ones((1, 1)), W=s.Raw("graph", 3, s.counts(1) + s.sparse_rows(scipy.sparse.csr_matrix([[1.0]]))))
s.write("rowless", id=["a"], X=s.Raw("matrix", 0, s.encode("X", np.ones((2, 2)))[1].payload))
contents = b"seep\1\0\0\0" + s.counts(10**9, 1) + s.text("X") + s.text("matrix") + s.counts(1, 0)
open("huge", "wb").write(s.frame([contents, s.counts(10**9, 10**6, 0, 0, 10**9)]))
END
    fails "X: row 2, column 2 is NaN" "describe nan"
    fails "X has 2 rows, where there should be 3" "describe uneven"
    fails "a label is not one of the classes" "describe class"
    fails "an edge out of order or of range" "describe loop"
    fails "X has no row axis" "unpack X rowless"
    fails "out of memory: 7.1 PiB" "knn huge"
}

@test "replacing a record drops its descendants and nothing else" {
    digits | subset --per-class 20 | lowrank-code --model spectral | knn | reweight | holdout --per-class 2 | harmonic >all
    contains "$(records all)" "Z(X) fit(-) W(Z) F("
    same "$(holdout --per-class 1 all | records | grep -o '[ZWF](' | xargs)" "Z( W("
    same "$(normalize all | records | grep -o '[ZWF]([A-Z-]*)' | xargs)" "Z(X)"
    same "$(normalize --from X all | records | grep -c '[ZWF](')" 0
    same "$(normalize --from X all | describe | grep -c spectral,)" 0
}

@test "the history names no folder, and the same run gives the same bytes" {
    mkdir elsewhere
    cp "$SAMPLE"/*.csv elsewhere
    digits >first
    pack elsewhere/digits.csv --labels elsewhere/known.csv --truth elsewhere/truth.csv >second
    cmp first second
    same_output 'normalize first' 'normalize <first'
}
