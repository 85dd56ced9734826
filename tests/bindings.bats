#!/usr/bin/env bats
# share/python and share/R. The cases are in tests/oracle, and each interpreter starts once.

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    export SEEP=$SEEP_BUILD/bin/seep SEEP_THREADS=1
    PYTHONPATH=$ROOT/share/python "$PYTHON" "$ROOT/tests/oracle/estimator.py" >python.log 2>&1 || true
    Rscript "$ROOT/tests/oracle/seep_label.R" >R.log 2>&1 || true
}

# passed LANGUAGE CASE
passed() {
    [ "$1" != R ] || command -v Rscript >/dev/null || skip "R is not installed"
    grep -qx "ok $2" "$BATS_FILE_TMPDIR/$1.log" || { cat "$BATS_FILE_TMPDIR/$1.log" && false; }
}

@test "Python: a list of texts gets the command's labels and confidences" { passed python command; }
@test "Python: dense and sparse arrays get labels and probabilities" { passed python arrays; }
@test "Python: labels of any type come back as they went in" { passed python labels; }
@test "Python: a data frame may have any types, names and index" { passed python frames; }
@test "Python: clone, Pipeline, pickle and cross-validation work" { passed python sklearn; }
@test "Python: errors name the cause, and leave no files" { passed python errors; }

@test "R: a data frame of texts gets the command's labels and confidences" { passed R command; }
@test "R: labels of any type come back as they went in" { passed R labels; }
@test "R: a data frame may have any types and names" { passed R frames; }
@test "R: an earlier result labels new rows" { passed R like; }
@test "R: errors name the cause, and leave no files" { passed R errors; }

# example LANGUAGE: the code under that heading of the page.
example() {
    sed -n "/^\.Ss $1\$/,/^\.Ed/p" "$ROOT/man/seep-bindings.7" | sed '1,/^\.Bd/d; $d'
}

@test "the page's examples run from an installed tree, where Python finds its own seep" {
    make -s -C "$ROOT" BUILD="$SEEP_BUILD" -o all PREFIX="$PWD/tree" install
    example Python >example.py
    env -u SEEP PATH=/nowhere PYTHONPATH=tree/share/seep/python "$PYTHON" example.py >printed
    contains "$(<printed)" "[0 1 2 3 4 5 6 7 8 9 0 1 2"
    command -v Rscript >/dev/null || skip "R is not installed"
    { echo 'source("tree/share/seep/R/seep.R")' && example R; } >example.R
    Rscript example.R >printed
    grep -E '^120 +virginica' printed
}
