#!/usr/bin/env bats

load helpers

@test "each trial reveals true labels, the asked number or share of each class" {
    digits -o all.seep
    holdout all.seep --per-class 3 --trials 4 -o three.seep
    holdout all.seep --per-class 5 --trials 2 -o five.seep
    holdout all.seep --fraction 0.1 -o tenth.seep
    holdout all.seep --fraction 1e-9 -o least.seep
    "$PYTHON" - <<'END'
import numpy as np, seepstream
truth = seepstream.read("all.seep")["truth"].label[0]
y = {name: seepstream.read(name + ".seep")["y"].label for name in ("three", "five", "tenth", "least")}
for name, expected in ("three", 3), ("five", 5), ("tenth", np.round(np.bincount(truth) / 10)), ("least", 1):
    for trial in y[name]:
        assert (trial == truth)[trial >= 0].all() and (np.bincount(trial[trial >= 0]) == expected).all()
assert len({trial.tobytes() for trial in y["three"]}) == 4
assert (y["five"] >= y["three"][:2]).all()
END
}

@test "the draws depend on the labels and the seed alone" {
    digits | holdout --per-class 2 >plain
    digits | normalize | knn | holdout --per-class 2 | agree --record y plain -
    digits | holdout --per-class 2 --seed 2 >reseeded
    run -1 agree --record y plain reseeded
}

@test "without a truth, y becomes it" {
    pack "$SAMPLE/digits.csv" --labels "$SAMPLE/truth.csv" | holdout --per-class 2 >moved
    digits | holdout --per-class 2 | agree moved -
}

@test "changing the truth changes no prediction" {
    digits | knn | holdout --per-class 3 >drawn
    awk -F , 'NR > 1 { $0 = $1 ",wrong" } 1' "$SAMPLE/truth.csv" >wrong.csv
    for spread in harmonic poisson lgc; do
        same_output "$spread drawn | unpack" "pack drawn --truth wrong.csv | $spread | unpack"
    done
}

@test "an impossible draw is refused" {
    digits >all
    fails "--per-class 175 is more than the 174 rows of class '8'" "holdout --per-class 175 all"
    fails "no truth" "pack $SAMPLE/digits.csv | holdout --per-class 1"
    misused "either --per-class N or --fraction P" "holdout all"
}
