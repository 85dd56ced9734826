#!/usr/bin/env bats
# No work is lost: what an output may replace, and what a run that fails or is killed leaves behind.

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    seq 40 | awk '{ print $1 % 2 * 9 + $1 / 50 "," $1 % 7 / 10 + 0.05 }' >x.csv
    printf 'id,label\n1,odd\n2,even\n' >known.csv
    pack x.csv --labels known.csv | knn -k 3 | poisson -o run.seep 2>/dev/null
}

setup() {
    common_setup
    cp "$BATS_FILE_TMPDIR"/* .
}

untouched() {
    for file in "$@"; do cmp "$file" "$BATS_FILE_TMPDIR/$file"; done
    same "$(find . -name '.?*')" ""
}

@test "no command puts text in the place of the stream that it reads, under any name" {
    ln run.seep hard
    ln -s run.seep soft
    for command in suggest audit draw describe unpack "unpack X" tune score label "agree x.csv"; do
        misused "run.seep is an input" "$command run.seep -o run.seep"
    done
    misused "run.seep is an input" "suggest -o run.seep <run.seep"
    misused "hard is an input" "describe run.seep -o hard"
    misused "soft is an input" "describe hard -o soft"
    misused "run.seep is an input" "describe /dev/stdin -o run.seep <soft"
    misused "standard output is an input" "describe run.seep >>run.seep"
    misused "run.seep is an input" "bmatch run.seep --certificate run.seep"
    untouched run.seep
}

@test "a stream replaces only the stream that it continues" {
    misused "run.seep is an input" "pack x.csv --like run.seep -o run.seep"
    misused "run.seep is an input" "pack x.csv --like - -o run.seep <run.seep"
    misused "run.seep is an input" "pack x.csv | extend run.seep -o run.seep"
    misused "run.seep is an input" "knn --shard 1/2 run.seep -o run.seep"
    misused "x.csv is an input" "pack -o x.csv <x.csv"
    misused "x.csv is an input" "label --labels known.csv -o x.csv <x.csv"
    misused "x.csv is an input" "pack x.csv:obsm/a:b -o x.csv"
    misused "known.csv is an input" "balance run.seep --sizes known.csv -o known.csv"
    misused "run.seep is an input" "label x.csv --like run.seep --labels known.csv --save run.seep"
    untouched run.seep x.csv known.csv
    # shellcheck disable=SC2094
    normalize -o run.seep <run.seep
    contains "$(describe run.seep)" normalize
}

@test "the files of a folder are inputs, and results kept beside them are not" {
    mkdir -p photos/a
    printf 'P2 2 2 9 1 2 3 4\n' | tee photos/a/1.pgm >photos/2.pgm
    misused "photos/a/1.pgm is an input" "pack photos -o photos/a/1.pgm"
    pack photos -o photos/all.seep
    pack photos -o photos/all.seep
}

@test "a word that names a record or a rule is not a file" {
    echo old | tee X >equal
    unpack X run.seep -o X
    balance run.seep --sizes equal -o equal
    contains "$(describe equal)" "balance"
}

@test "two outputs may not be one file" {
    misused "--certificate and -o name the same file" "bmatch run.seep --certificate new -o ./new"
    misused "--certificate and standard output name the same file" "bmatch run.seep --certificate new >new"
    misused "--save and -o name the same file" "label run.seep --save ./new -o new"
}

@test "a run that fails replaces none of its outputs" {
    fails "No space left" "bmatch -b 2 run.seep --certificate known.csv >/dev/full"
    fails "No space left" "bmatch -b 2 run.seep --certificate /dev/full -o known.csv"
    fails "No space left" "label x.csv --labels known.csv --save run.seep >/dev/full"
    untouched known.csv run.seep
}

@test "no signal that can be caught leaves a temporary file" {
    ulimit -c 0
    mkfifo slow
    for signal in XCPU USR1 USR2 ALRM HUP TERM RTMIN; do
        env --default-signal normalize slow -o known.csv 3>&- & # under nohup it would ignore HUP
        exec 4>slow # which waits until the output is open
        same "$(find . -name '.known.csv.*' | wc -l)" 1
        kill -s "$signal" $!
        status=0
        wait $! || status=$?
        exec 4>&-
        same "$(kill -l "$status")" "$signal"
        untouched known.csv
    done
}

@test "a full TMPDIR is named" {
    seq 30000 | awk '{ print $1 / 7 "," $1 % 13 / 3 }' >long.csv
    fails "a temporary file in $PWD: File too large; set TMPDIR" "ulimit -f 8; TMPDIR=$PWD label long.csv --labels known.csv"
}
