#!/usr/bin/env bats

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    head -n 501 "$SAMPLE/digits.csv" >rows.csv
    (head -n 1 "$SAMPLE/digits.csv" && tail -n 200 "$SAMPLE/digits.csv") >new.csv
    head -n 501 "$SAMPLE/truth.csv" >truth.csv
    head -n 61 truth.csv >known.csv
    label rows.csv --labels known.csv --truth truth.csv --save run.seep >labelled.csv 2>summary.txt
}

setup() {
    common_setup
    cp "$BATS_FILE_TMPDIR"/* .
}

# member SUBSCRIPTS: a part of the JSON on stdin.
member() {
    "$PYTHON" -c "import json, sys; print(json.load(sys.stdin)$1)"
}

# Fill in the list from suggest on stdin.
answer() {
    awk -F, -v OFS=, 'NR == FNR { truth[$1] = $2; next } FNR > 1 { $2 = truth[$1] } 1' truth.csv -
}

@test "checked rows give the posterior that SciPy finds" {
    "$PYTHON" "$ROOT/tests/oracle/measures.py" checked
}

@test "labels that are harder than the other rows do not bias the estimate or the precision" {
    "$PYTHON" "$ROOT/tests/oracle/measures.py" hard_labels
}

@test "the interval holds the accuracy, and label's summaries carry it" {
    estimate --format json run.seep >out.json
    holds "$(member '["low"]' <out.json) <= $(accuracy <run.seep) && $(accuracy <run.seep) <= $(member '["high"]' <out.json)"
    same "$(member '["better_than_chance"]' <out.json)" True
    contains "$(cat summary.txt)" "an estimated $(estimate run.seep | sed -n '1s/.*: \(.*\) of .*/\1/p') of the inferred rows"
    unpack --summary summary.json run.seep >/dev/null
    same_output "member '[\"estimate\"][\"low\"]' <summary.json" "member '[\"low\"]' <out.json"
}

@test "labels that belong to other rows are said to fit no better than chance" {
    awk 'BEGIN { print "id,label"; for (i = 1; i <= 90; i++) print i "," int(i / 7) % 3 }' >mixed.csv
    notices "fit no better than chance" "label run.seep --replace-labels --labels mixed.csv --save mixed.seep"
    contains "$(estimate mixed.seep)" "no better than chance"
    same "$(grep -c chance summary.txt)" 0
}

@test "--precision leaves the least sure rows unsure, with --append and --like too, and --explain agrees" {
    label run.seep --precision 0.95 >sure.csv
    estimate --format json run.seep | member '["precision"][2]["rows"]' >promised
    same_output "grep -c inferred sure.csv" "cat promised"
    holds "$(grep unsure sure.csv | cut -d, -f3 | sort -g | tail -n 1) <= $(grep inferred sure.csv | cut -d, -f3 | sort -g | head -n 1)"
    same_output "grep -c unsure sure.csv" "unpack run.seep --precision 0.95 --append | grep -c unsure"
    label new.csv --like run.seep --precision 0.95 --append >new-sure.csv
    grep -q unsure new-sure.csv
    grep -q inferred new-sure.csv
    same_output "cat new-sure.csv" "$(label new.csv --like run.seep --precision 0.95 --append --explain)"
    same_output "cat sure.csv" "$(label run.seep --precision 0.95 --explain)"
    notices "no row is sure enough" "unpack --precision 1 run.seep"
    misused "precision" "label run.seep --precision 95"
    misused "min-confidence" "unpack run.seep --precision 0.9 --min-confidence 0.5"
}

@test "--check measures any run by random rows, and refuses picked ones" {
    pack rows.csv --labels known.csv --truth truth.csv | knn -k 10 | harmonic >plain.seep
    suggest --random -n 150 --show none plain.seep | answer >check.csv
    estimate --check check.csv --format json plain.seep >out.json
    same "$(member '["checked"]' <out.json)" 150
    near "$(member '["accuracy"]' <out.json)" "$(accuracy <plain.seep)" 5
    suggest --show none run.seep | answer >picked.csv
    fails "picked by suggest" "estimate --check picked.csv run.seep"
    fails "no inferred row was checked" "estimate --check known.csv run.seep"
    printf 'id,label\n100,ten\n' >other.csv
    notices "no class 'ten'" "estimate --check other.csv run.seep"
}

@test "random rows that were given as labels count as checked" {
    suggest --random -n 30 --show none run.seep | answer >check.csv
    pack run.seep --add-labels --labels check.csv | ridge >more.seep
    same "$(estimate --format json more.seep | member '["checked"]')" 30
    same "$(estimate --format json --check check.csv more.seep | member '["tested"]')" 30
}

@test "what cannot be estimated is refused with the remedy" {
    fails "label RUN --save NEW" "estimate $ROOT/tests/streams/1/table.seep"
    fails "label RUN --save NEW" "harmonic run.seep | unpack --precision 0.9"
    fails "two rows of each" "holdout --per-class 1 --trials 1 run.seep | ridge | estimate"
    fails "use score" "holdout --per-class 2 --trials 2 run.seep | ridge | estimate"
    pack rows.csv --labels truth.csv | ridge >all.seep
    fails "nothing to estimate" "estimate all.seep"
    same_output "unpack all.seep" "unpack --precision 0.9 all.seep"
    pack new.csv --like run.seep | extend run.seep >new.seep
    fails "--like" "estimate new.seep"
    contains "$(estimate --like run.seep new.seep)" "of 200 inferred rows"
}
