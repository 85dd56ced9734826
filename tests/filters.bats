#!/usr/bin/env bats
# What every command does alike.

load helpers

# Commands that read the stream "whole" on stdin, with the options that they cannot do without.
FILTERS=(normalize "lowrank-code --rank 3" knn bmatch sis-sim "code-graph --model lns" reweight harmonic poisson lgc
    "balance --sizes equal" "holdout --per-class 1" "subset --per-class 5" hog dxdy dense-sift svm "pack -"
    colour-histogram lbp patch-covariance "pool --learners ridge:X,diffusion:W" ridge qda trees smooth distinct
    "join-views --from X" "tf-idf --to terms" normalize-cells "bag-of-words --codebook words")
READERS=("${FILTERS[@]}" unpack describe draw score tune suggest audit estimate "codebook --words 3" "agree whole -")

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    "$PYTHON" "$ROOT/tests/oracle/damaged_streams.py"
    codebook --words 3 whole -o words
}

setup() {
    common_setup
    cp "$BATS_FILE_TMPDIR"/* .
}

# on_terminal COMMAND: its stdin, stdout and stderr are a terminal.
on_terminal() {
    script -qec "$1" /dev/null </dev/null
}

@test "every command answers --help and --version, and refuses an unknown option" {
    for name in $(seep --commands | cut -f 1); do
        contains "$("$name" --help)" "usage: $name"
        contains "$("$name" --version)" "$name (seep) "
        misused "no option --no-such" "$name --no-such"
    done
}

@test "every reader takes the whole stream" {
    for command in "${READERS[@]}"; do
        notices "" "$command <whole"
    done
}

@test "every reader refuses a damaged stream, and leaves its output file alone" {
    echo precious >kept
    for command in "${READERS[@]}"; do
        fails "empty" "$command -o kept </dev/null"
        fails "cut short" "$command -o kept <cut-between-members"
        fails "checksum" "$command -o kept <flipped"
        fails "spliced" "$command -o kept <spliced"
        fails "newer seep" "$command -o kept <newer"
    done
    same "$(cat kept)" precious
    same "$(find . -name '.kept*')" ""
}

@test "every filter forwards a record of unknown type" {
    for command in "${FILTERS[@]}"; do
        $command <whole 2>/dev/null | zcat | grep -ac "news from a later version"
    done
}

@test "a filter that fails leaves no stream that passes for whole" {
    for command in "${FILTERS[@]}"; do
        fails "describe: " "$command <cut-between-members | normalize | describe"
    done
}

@test "a full disk is an error" {
    for command in "${READERS[@]}"; do
        [[ $command == agree* ]] || fails "No space left" "$command <whole >/dev/full"
    done
    echo precious >kept
    fails "cannot write kept: File too large" "ulimit -f 1 && normalize whole -o kept"
    same "$(cat kept)" precious
}

@test "no filter writes binary to a terminal, or waits on one for a stream" {
    on_terminal true || skip "no pseudo-terminals here, as in a chroot without /dev/pts"
    for command in "${FILTERS[@]}"; do
        run -2 on_terminal "$command <whole"
        contains "$output" "stdout is a terminal"
    done
    run -2 on_terminal describe
    contains "$output" "stdin, which is a terminal"
}

@test "a closed pipe is silent, even where SIGPIPE is ignored" {
    digits -o digits.seep
    same "$( (trap '' PIPE && normalize digits.seep | true) 2>&1)" ""
    same "$( (unpack X digits.seep | true) 2>&1)" ""
}

@test "a missing record is an error that names its makers" {
    fails "no W (a graph); make it with knn, bmatch" "pack $SAMPLE/digits.csv | harmonic"
    fails "no F (class scores); make it with pool, harmonic" "pack $SAMPLE/digits.csv | score"
}

@test "options are checked against their table" {
    misused "--trials takes a whole number of at least 1 and at most 100000, not '1.5'" "holdout --trials 1.5"
    misused "--fraction takes a number above 0 and at most 1, not 'nan'" "holdout --fraction=nan"
    misused "--format takes text, tsv or json, not 'xml'" "score --format xml"
    misused "--format needs a value" "score --format"
    misused "did you mean --centre" "normalize --center"
    misused "-o is given twice" "normalize -o a -o b"
    misused "'b' is one operand too many" "normalize a b"
    misused "SEEP_THREADS" "SEEP_THREADS=many describe whole"
    contains "$(normalize -vo out -- whole 2>&1)" "peak memory"
}

@test "-o keeps a file's mode, follows a link, and may name the input" {
    chmod 600 whole
    ln -s whole link
    normalize whole -o link
    [ -L link ]
    same "$(stat -c %a whole)" 600
    contains "$(describe whole)" "normalize --unit"
    fails "cannot write no/such/folder" "normalize whole -o no/such/folder"
}

@test "a killed run leaves the old output file as it was" {
    echo precious >kept
    mkfifo slow
    normalize slow -o kept 3>&- &
    exec 4>slow
    cat cut-between-members >&4
    kill $!
    wait $! || same $? 143
    exec 4>&-
    same "$(cat kept)" precious
    same "$(find . -name '.kept*')" ""
}

@test "threads spin only briefly, unless the environment says otherwise" {
    if ldd "$SEEP_BUILD/bin/knn" | grep -q libomp; then skip "LLVM's OpenMP yields by itself"; fi
    spins() { env -u OMP_WAIT_POLICY OMP_DISPLAY_ENV=verbose "$@" whole 2>&1 >out | grep GOMP_SPINCOUNT | tail -n 1; }
    contains "$(spins knn -k 2)" "'1000'"
    agree out <(knn -k 2 whole)
    contains "$(spins seep knn -k 2)" "'1000'"
    contains "$(spins GOMP_SPINCOUNT=7 knn -k 2)" "'7'"
}
