#!/usr/bin/env bats
# Columns of sentences.

load helpers
load tables

# texts PACK_ARGUMENT...: the line on which describe shows the record text.
texts() {
    pack "$@" | describe | sed -n 's/^text  *names  *[^ ]*  *//p'
}

@test "a column of sentences goes to text and not to X" {
    lines t.csv n,said '1,it is red' '2,"no, it is not"' '3,' '4,so it is' '5,ask me again' '6,who can tell'
    notices "column said is read as text" "pack t.csv"
    same "$(record X t.csv)" "n 1 2 3 4 5 6"
    contains "$(texts t.csv)" "6 names (it is red, no, it is not, , so it is"
}

@test "one column of sentences is not split, and has no X" {
    lines t.csv text 'yes, it is red' '"Stop" he said, twice' '""' '# 1 fan, that is me' 'well, so it is'
    contains "$(texts t.csv)" '5 names (yes, it is red, "Stop" he said, twice, , # 1 fan, that is me'
    (echo 'Tickets, March' && echo && cat t.csv) >titled.csv
    contains "$(texts titled.csv)" '5 names (yes, it is red'
    fails "X" "pack t.csv | unpack X"
}

@test "--text-column names columns, and --like repeats it" {
    lines t.csv a,n,b red,1,car red,5,bus
    lines new.csv a,n,b ,7,van
    pack t.csv --text-column a --text-column b -o t.seep
    same "$(unpack X t.seep | paste -sd ' ')" "n 1 5"
    contains "$(texts new.csv --like t.seep)" "(van)"
}
