#!/usr/bin/env bats

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    "$PYTHON" "$ROOT/tests/oracle/texts.py" make
}

setup() {
    common_setup
    cp "$BATS_FILE_TMPDIR"/* .
}

@test "the terms and weights are scikit-learn's, and scripts without spaces come in ones and twos" {
    tf-idf mixed -o both.out
    tf-idf mixed --terms words --min-texts 1 -o words.out
    tf-idf mixed --terms letters --shortest 4 --longest 6 --min-texts 3 --max-terms 500 -o letters.out
    tf-idf scripts --min-texts 1 --longest 4 -o scripts.out
    same "$("$PYTHON" "$ROOT/tests/oracle/texts.py" check)" "both.out agrees
words.out agrees
letters.out agrees
5|[ ok ]|[ ok]|[ €5]|[ €5👍]|[ 我]|[5👍 ]|[ok ]|[€5👍 ]|[€5👍]|[想退]|[我想]|[款 ]|[退款]|ok|€|想|我|款|退|👍"
}

@test "case, normal forms and kinds of blank change nothing, and an empty text is a row of zeros" {
    tf-idf same --terms words | unpack X --format csv >x
    same "$(tail -n 5 x | cut -d , -f 2- | sed 's/0\.5773[0-9]*/r/g' | xargs)" "r,r,r r,r,r r,r,r 0,0,0 0,0,0"
}

@test "texts that share no term give a column of zeros" {
    notices "no term is in 2 texts" "tf-idf blank -o out"
    contains "$(describe out)" "3 x 1"
}

@test "threads and shards change nothing, with a sample too" {
    SEEP_THREADS=1 tf-idf mixed --sample 500 -o one
    SEEP_THREADS=3 tf-idf mixed --sample 500 -o three
    cmp one three
    for i in 1 2 3; do tf-idf mixed --sample 500 --shard $i/3 -o part$i; done
    stitch part1 part2 part3 -o whole
    agree --tolerance 0 one whole
    tf-idf mixed --sample 500 --seed 2 -o other
    run -1 agree one other
}

@test "an X is replaced only when that is asked for" {
    tf-idf same -o first
    misused "give --to" "tf-idf first"
    contains "$(tf-idf first --terms words --to words | describe)" "words"
    contains "$(tf-idf first --terms words --to X | describe)" "5 x 3"
}

@test "endless accents and characters that expand are taken in pieces" {
    contains "$(tf-idf marks --min-texts 1 | describe)" "2 x "
}

@test "bad input is named" {
    fails "row 2: the text is not UTF-8" "tf-idf not-utf8"
    fails "row 2: the text is not UTF-8" "tf-idf not-utf8 --sample 1 --seed 2"
    fails "text" "pack $SAMPLE/digits.csv | tf-idf"
    misused "--shortest 6 is more than --longest 5" "tf-idf same --shortest 6"
}
