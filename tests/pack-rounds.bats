# Labels that add up over several files and rounds, and the record `asked`.
load helpers
load tables

setup() {
    common_setup
    lines x.csv 1.5,2 3,4 5,6 7,9
    lines first.csv 1,cat 2,dog
    pack x.csv --labels first.csv -o run.seep
}

# column RECORD STREAM: its labels, joined by bars.
column() {
    unpack "$1" "$2" >record.csv && sed 1d record.csv | cut -d, -f2 | paste -sd'|'
}

# round 'Y' 'ASKED' LINE...: add a file of these lines to run.seep. An ASKED of - is no record.
round() {
    lines round.csv "${@:3}"
    pack run.seep --labels round.csv --add-labels -o run.seep
    same "$(column y run.seep) $(column asked run.seep 2>/dev/null || printf -- -)" "$1 $2"
}

@test "rounds: labels add up, a later answer wins, and an empty one takes an answer back" {
    round 'cat|dog|dog|' - id,label 3,Dog
    round 'bird|dog|dog|' - id,label 1,bird
    round 'bird||dog|' - id,label 2, 4,
    round 'bird||dog|cat' - label '' '' '' cat
    round 'bird||dog|cat' - id,label,confidence,source 1,,0.1,unsure
    round '||dog|cat' - id,label,suggested,score,given 1,,cat,0.9,bird 3,dog,dog,0,dog
    same "$(record y run.seep --labels first.csv)" 'id,label 1,cat 2,dog 3, 4,'
}

@test "rounds: a later file wins too, but sheets of all the rows add up and the truth must agree" {
    lines second.csv 1, 2,cat 3,dog
    same "$(record y x.csv --labels first.csv --labels second.csv)" 'id,label 1, 2,cat 3,dog 4,'
    lines sheet.csv id,label 1, 2, 3,dog 4,
    same "$(record y x.csv --labels first.csv --labels sheet.csv)" 'id,label 1,cat 2,dog 3,dog 4,'
    fails "two different labels" "pack x.csv --truth first.csv --truth second.csv"
}

@test "rounds: a file from suggest says which rows were picked, drawn or skipped" {
    round 'cat|dog|cat|' '||picked|skipped' id,label,suggested,score 3,cat,dog,0.5 4,,dog,0.4 1,,dog,0.3
    round 'cat|dog|cat|' '||picked|skipped' score,suggested,label,id 0.3,dog,,1
    round 'cat|cat|cat|' '||picked|skipped' id,label 2,cat
    pack run.seep --labels first.csv -o replaced.seep
    same "$(column asked replaced.seep)" '||picked|skipped'
    pack run.seep --clear-skips -o cleared.seep
    same "$(column y cleared.seep) $(column asked cleared.seep)" 'cat|cat|cat| ||picked|'
    round 'cat|cat|cat|dog' '||picked|random' id,label,suggested,score,first,label,id,source,asked,text \
        '4,dog,cat,,cat,x,9,inferred,often,"two' '1,lines"'
}

@test "rounds: in a file with a column asked, the later line wins" {
    round 'cat|dog|dog|' '||random|skipped' id,label,asked 3,cat,random 4,,skipped 3,dog, 1,,skipped
    round '|dog|dog|cat' '||random|picked' id,label,asked 4,dog,picked 4,, 4,cat,picked 1,,
    round '|dog|dog|cat' '||random|picked' id,label,asked 1,,skipped 1,,
    round 'NA|dog|Dog|cat' '||random|picked' id,label,asked 1,NA, 3,Dog,
    lines bad.csv id,label,asked 1,cat,maybe
    fails "line 2: the column \`asked\` holds 'maybe'" "pack run.seep --labels bad.csv"
}

@test "rounds: label adds to a saved run, as its pipeline does, unless told to replace" {
    few_digits
    head -n 21 few-known.csv >one.csv
    tail -n +22 few-known.csv >two.csv
    label few.csv --labels few-known.csv >whole.csv
    label few.csv --labels one.csv --save digits.seep >first.out
    bash -c "$(label digits.seep --labels two.csv --explain)" | cmp - whole.csv
    label --labels two.csv <digits.seep | cmp - whole.csv
    same "$(label digits.seep --labels two.csv --replace-labels | grep -c given)" 10
    label digits.seep --labels two.csv --save digits.seep | cmp - whole.csv
    suggest -n 2 digits.seep >picks.csv
    audit -n 1 digits.seep | sed '2s/,[^,]*/,/' >doubts.csv
    same "$(label digits.seep --labels picks.csv --labels doubts.csv --save digits.seep | grep -c given)" 29
    same "$(unpack asked digits.seep | grep -c skipped)" 2
    label digits.seep --clear-skips --save digits.seep >last.out
    same "$(unpack asked digits.seep | grep -c ',$')" 300
}
