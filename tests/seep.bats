#!/usr/bin/env bats

load helpers

@test "seep runs a command by name, from any folder and through a link" {
    ln -s "$SEEP_BUILD/bin/seep" link
    contains "$(digits | ./link describe)" "1797 rows"
    same_output './link --path' "realpath \"\$SEEP_BUILD/bin\""
}

@test "seep lists its commands" {
    contains "$(seep --help)" "bmatch        give every row b edges"
    same_output 'seep help knn' 'knn --help'
    contains "$(seep --version)" "seep "
}

@test "seep runs nothing but its own commands" {
    misused "there is no command '../bin/knn'" "seep ../bin/knn"
    misused "usage: seep COMMAND" seep
}

@test "a command's status comes through" {
    fails "the input is empty" "seep describe </dev/null"
    misused "an operand is missing" "seep agree"
}
