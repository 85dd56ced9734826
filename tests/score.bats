#!/usr/bin/env bats

load helpers

# Two trials on five rows. The first row is given and the last has no truth, so three are hidden.
setup() {
    common_setup
    "$PYTHON" - <<'END'
import numpy as np, seepstream as s
classes = ['"b"', "=a"]
F = s.Scores(classes, np.eye(2)[np.array([[1, 1, 0, 0, 0], [1, 0, 0, 0, 0]])], np.ones((2, 5)), [[1] * 5, [1, 1, 1, 0, 1]])
truth = s.Labels(["=a", '"b"'], [[0, 0, 1, 1, -1]])
s.write("run", y=s.Labels(classes, [[1, -1, -1, -1, -1]] * 2), truth=truth, F=F)
s.write("respelled", truth=s.Labels(["x", "y"], [[0, 0, 1, 1, -1]]), F=F)
s.write("all-given", y=s.Labels(classes, [[1, 1, 0, 0, -1]] * 2), truth=truth, F=F)
END
}

@test "accuracy is over the hidden rows, and an unreached row is wrong" {
    same "$(score run | cut -d';' -f1,2)" "accuracy 66.67% +/- 47.14 (2 trials of 3 hidden rows); 1 unreached, counted as wrong"
    same "$(score run --format tsv | cut -f1-5 | tr '\t\n' ' ;')" \
        "trial accuracy hidden correct unreached;1 100.0000 3 3 0;2 33.3333 3 1 1;"
}

@test "JSON has everything, with class names as they were typed" {
    score run --format json | "$PYTHON" -c '
import json, sys
r = json.load(sys.stdin)
assert (r["trials"], r["unreached"], r["hidden"]) == (2, 1, 6) and abs(r["accuracy"] - 200 / 3) < 1e-6
assert abs(r["stddev"] - 47.14045208) < 1e-6 and r["per_trial"][0] == 100 and r["per_class"] == {"=a": 50, "\"b\"": 75}
assert r["confusion"] == {"=a": {"=a": 1, "\"b\"": 1}, "\"b\"": {"": 1, "\"b\"": 3}}'
}

@test "precision, recall, macro-F1, the gap and the majority are those of scikit-learn" {
    "$PYTHON" "$ROOT/tests/oracle/measures.py" score
    contains "$(score run)" "; macro-F1 62.50, calibration gap 33.33, majority 66.67"
}

@test "class names in tables stay text" {
    same "$(score run --format tsv --per-class | sed -n 2p)" $'\'=a\t50.0000\t2\t1\t0\t100.0000\t50.0000\t66.6667'
    same "$(score run --format tsv --confusion | tail -n 1)" $'"""b"""\t"""b"""\t3'
}

@test "with nothing hidden there is nothing to score" {
    fails "nothing to score" "score all-given"
}

@test "a truth that shares no class with the labels is refused" {
    fails "share no class" "score respelled"
}
