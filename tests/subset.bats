#!/usr/bin/env bats

load helpers

@test "every row axis is cut alike, and rows keep their numbers" {
    digits | knn | harmonic >all 2>/dev/null
    subset all --classes 3,8 --classes 1 --per-class 40 >some
    "$PYTHON" - <<'END'
import numpy as np, seepstream
whole, part = seepstream.read("all"), seepstream.read("some")
rows = np.array(part["id"], int) - 1
assert (np.diff(rows) > 0).all() and part["truth"].classes == ["1", "3", "8"]
assert list(np.bincount(part["truth"].label[0])) == [40] * 3
assert (part["X"] == whole["X"][rows]).all() and (part["W"] != whole["W"][rows][:, rows]).nnz == 0
assert (part["F"].score == whole["F"].score[:, rows]).all() and (part["y"].label == whole["y"].label[:, rows]).all()
assert part["columns"] == whole["columns"] and part.parents["W"] == ["X"]
END
    holds "$(accuracy <some) > 50"
}

@test "a class with a comma is named alone, and a record that cannot be cut is dropped" {
    "$PYTHON" -c 'import seepstream as s; s.write("in", y=s.labels(["a,b", "a", "b", None]), odd=s.Raw("new", 1, b""))'
    notices "odd is dropped" "subset in --classes a,b -o out"
    contains "$(describe out)" "1 class (a,b); 1 known"
}

@test "the seed decides the rows" {
    digits >all
    same_output 'subset all --per-class 5' 'subset all --per-class 5'
    subset all --per-class 5 >first
    subset all --per-class 5 --seed 2 >reseeded
    run -1 agree first reseeded
}

@test "an unknown class, or too few rows, is refused" {
    digits >all
    fails "there is no class 'x'" "subset all --classes 1,x"
    fails "more than the 174 rows of class '8'" "subset all --classes 8 --per-class 175"
    misused "give --classes, --per-class or both" "subset all"
}
