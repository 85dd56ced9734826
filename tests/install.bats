#!/usr/bin/env bats

load helpers

make_here() {
    make -s -C "$ROOT" BUILD="$SEEP_BUILD" -o all PREFIX=/opt/seep DESTDIR="$PWD/st age" "$@"
}

# What bash offers for the last of these words.
offers() {
    # shellcheck source=/dev/null
    source "$ROOT/share/completions/seep.bash"
    # shellcheck disable=SC2034 # _seep reads them
    local COMP_WORDS=(seep "$@") COMP_CWORD=$#
    _seep seep || true
    echo "${COMPREPLY[*]}"
}

@test "an installed tree can be moved, and only seep is in its bin" {
    make_here install
    mv "st age/opt/seep" moved
    same "$(ls moved/bin)" seep
    same_output 'moved/bin/seep --path' 'realpath moved/libexec/seep'
    PATH=/usr/bin:/bin moved/bin/seep label moved/share/seep/sample/digits.csv \
        --labels moved/share/seep/sample/known.csv >labelled.csv
    same "$(wc -l <labelled.csv)" 1798
    contains "$(mandoc -T ascii moved/share/man/man1/seep-bmatch.1)" SEEP-BMATCH
}

@test "uninstall removes all that install put there" {
    make_here install
    touch "st age/opt/seep/bin/other"
    make_here uninstall
    same "$(find "st age" ! -type d)" "st age/opt/seep/bin/other"
}

@test "bash completes commands, options and their choices" {
    same "$(offers ho)" "hog holdout"
    same "$(offers holdout --f)" "--fraction"
    same "$(offers score --format t)" "text tsv"
    same "$(offers score --format = j)" "json"
    same "$(offers score some)" ""
}
