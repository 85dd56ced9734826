# Loaded by every bats file. A test starts in an empty folder of its own, with the bare command names on PATH.

bats_require_minimum_version 1.5.0

export ROOT=${BATS_TEST_DIRNAME%/tests*}
export SEEP_BUILD=${SEEP_BUILD:-$ROOT/build}
export SAMPLE=$ROOT/share/sample
export PYTHON=${PYTHON:-/usr/bin/python3}
export PATH=$SEEP_BUILD/bin:$PATH
export PYTHONPATH=$ROOT/tests/oracle PYTHONDONTWRITEBYTECODE=1
# The tests on real data are skipped unless it is in one of these places.
for folder in "$ROOT/data" "$ROOT/../shared/data"; do
    [[ -n ${SEEP_DATA:-} || ! -d $folder ]] || export SEEP_DATA=$folder
done
# Tests run side by side, so an idle thread should sleep and not spin.
export OMP_WAIT_POLICY=passive OPENBLAS_NUM_THREADS=1

# A file with a setup of its own calls this first.
common_setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
}

setup() {
    common_setup
}

# same ACTUAL EXPECTED
same() {
    [ "$1" = "$2" ] || { printf 'expected:\n%s\nbut got:\n%s\n' "$2" "$1" >&2 && false; }
}

# same_output 'COMMAND' 'COMMAND': both succeed, and print the same bytes, which are not none.
# The commands are evaluated here, so they may use the test's functions and variables.
same_output() {
    local outputs=$BATS_TEST_TMPDIR/.same_output side
    for side in 1 2; do
        (set -o pipefail && eval "${!side}") >"$outputs.$side" || { echo "failed: ${!side}" >&2 && return 1; }
        [ -s "$outputs.$side" ] || { echo "printed nothing: ${!side}" >&2 && return 1; }
    done
    cmp -s "$outputs.1" "$outputs.2" || { diff "$outputs.1" "$outputs.2" | head -n 20 >&2 && false; }
}

# contains TEXT PART
contains() {
    [[ $1 == *"$2"* ]] || { printf 'expected to find: %s\nin: %s\n' "$2" "$1" >&2 && false; }
}

# holds 'CONDITION': an awk expression, such as "$accuracy > 90".
holds() {
    awk "BEGIN { exit !($1) }" || { echo "does not hold: $1" >&2 && false; }
}

# near A B TOLERANCE
near() {
    holds "($1) - ($2) <= $3 && ($2) - ($1) <= $3"
}

# ends_with STATUS 'PART OF THE MESSAGE' 'SHELL COMMAND'. There is no pipefail: the last command itself must fail.
ends_with() {
    local message status=0
    message=$(bash -c "$3" 2>&1 >/dev/null) || status=$?
    contains "$message" "$2" && same "status $status" "status $1"
}

# fails and misused are that for status 1 and 2; notices is that for success.
fails() { ends_with 1 "$@"; }
misused() { ends_with 2 "$@"; }
notices() { ends_with 0 "$@"; }

# The mean accuracy of the stream on stdin, in percent.
accuracy() {
    score --format json | sed -n 's/.*"accuracy": *\([0-9.]*\).*/\1/p' | head -n 1
}

# The shipped digits as a stream, with the known labels and the truth.
digits() {
    pack "$SAMPLE/digits.csv" --labels "$SAMPLE/known.csv" --truth "$SAMPLE/truth.csv" "$@"
}

# few_digits: the first 300 in few.csv, and three labels of each in few-known.csv.
few_digits() {
    head -n 301 "$SAMPLE/digits.csv" >few.csv
    head -n 31 "$SAMPLE/truth.csv" >few-known.csv
}

# needs_data FILE: skip the test unless SEEP_DATA has the file. Real data is too slow to repeat under the sanitizers.
needs_data() {
    needs_plain_build
    [[ -n ${SEEP_DATA:-} && -e $SEEP_DATA/$1 ]] || skip "SEEP_DATA has no $1"
}

# A sanitized program reserves terabytes of address space, so `ulimit -v` cannot be tried on it.
needs_plain_build() {
    [[ $SEEP_BUILD != */sanitized ]] || skip "not under the sanitizers"
}
