#!/usr/bin/env bats
# suggest and audit show a row as the user saw it.
load helpers

# table ROWS: two clusters, and a note that tells the rows apart.
table() {
    awk -v n="$1" 'BEGIN { print "id,x,y,note"; for (i = 1; i <= n; i++) print "r" i "," i % 2 * 9 + i % 7 / 7 "," i % 5 / 5 ",n" i }'
}

setup() {
    common_setup
    table 40 >t.csv
    printf 'id,label\nr1,odd\nr2,even\nr3,odd\nr4,even\n' >known.csv
}

run_of() {
    pack "$@" --ignore note --labels known.csv | knn -k 5 --metric euclidean | reweight --kernel binary | harmonic
}

# notes_match FILE COUNT: that many lines each end in the note of their own row.
notes_match() {
    same "$(awk -F, 'NR > 1 && "n" substr($1, 2) == $NF' "$1" | wc -l)" "$2"
}

@test "suggest shows the likeliest classes and the row, and the file can be fed back" {
    run_of t.csv >run.seep
    rm t.csv
    suggest run.seep -n 36 >next.csv
    same "$(head -n 1 next.csv)" id,label,suggested,score,class_1,score_1,class_2,score_2,class_3,score_3,x,y,note
    notes_match next.csv 36
    same "$(awk -F, 'NR > 1 && $3 == $5 && $5 != $7 && $6 >= $8 && $9 == ""' next.csv | wc -l)" 36
    sed 's/^r7,,/r7,other,/' next.csv >filled.csv
    contains "$(pack run.seep --labels filled.csv --add-labels | unpack y)" r7,other
    audit run.seep >doubts.csv
    contains "$(head -n 1 doubts.csv)" id,label,suggested,score,given,class_1,
    notes_match doubts.csv 4
}

@test "--show chooses columns, and names the ones there are" {
    run_of t.csv >run.seep
    same "$(suggest run.seep --show note,2 | head -n 1 | cut -d, -f11-)" note,x
    same "$(suggest run.seep --show all | head -n 1 | cut -d, -f11-)" row_id,x,y,note
    same "$(suggest run.seep --show none | head -n 1 | cut -d, -f10-)" score_3
    ends_with 1 "no column 'z'; the rows have id, x, y, note" 'suggest run.seep --show z'
}

@test "the right row is shown from a pipe, gzip, several files, JSON, a subset and copies" {
    gzip <t.csv | run_of - | suggest -n 36 >piped.csv
    notes_match piped.csv 36
    (printf 'Report\n\n' && head -n 21 t.csv) >a.csv
    (head -n 1 t.csv && tail -n 20 t.csv) | tr , ';' >b.csv
    run_of a.csv b.csv | suggest -n 36 >several.csv
    notes_match several.csv 36
    awk -F, 'NR > 1 { printf "{\"id\":\"%s\",\"x\":%s,\"y\":%s,\"note\":\"%s\"}\n", $1, $2, $3, $4 }' t.csv >t.jsonl
    run_of t.jsonl | suggest -n 36 >json.csv
    notes_match json.csv 36
    table 100 >t.csv
    awk 'BEGIN { print "id,label"; for (i = 1; i <= 100; i++) print "r" i "," i % 2 }' >truth.csv
    pack t.csv --ignore note --truth truth.csv | subset --per-class 45 | subset --classes 1 |
        distinct | knn -k 5 --metric euclidean | reweight --kernel binary | distinct --restore | suggest -n 45 >cut.csv
    notes_match cut.csv 45
}

@test "a large table stays in its file, which must not change" {
    awk 'NR == 1 { print; for (pad = "p"; length(pad) < 250000;) pad = pad pad; next } { print $0 " " pad }' t.csv >big.csv
    run_of big.csv --compress never >run.seep
    holds "$(wc -c <run.seep) < 100000"
    mkdir elsewhere
    (cd elsewhere && suggest ../run.seep -n 36) | cut -d ' ' -f 1 >next.csv
    notes_match next.csv 36
    holds "$(suggest run.seep -n 1 | wc -c) < 2300"
    run_of big.csv --keep-rows always >held.seep
    sed -i 's/n7 /n8 /' big.csv
    ends_with 1 "big.csv has changed since it was packed" 'suggest run.seep'
    rm big.csv
    ends_with 1 "big.csv is needed, and is not there" 'audit run.seep'
    same "$(suggest run.seep --show none | wc -l)" 11
    contains "$(suggest held.seep | head -n 1)" ,note
}

@test "a shown cell stays on one line, and is no formula" {
    sed -i 's/,n\([0-9]*\)$/,"=SUM(\1)\nnext"/' t.csv
    run_of t.csv | suggest -n 36 >next.csv
    same "$(wc -l <next.csv)" 37
    contains "$(grep ^r9, next.csv)" ",'=SUM(9) next"
}

@test "skipped rows are not offered again until the skips are cleared, even among copies" {
    table 100 >t.csv
    run_of t.csv >run.seep
    printf 'id,label,asked\nr75,,skipped\nr6,,skipped\n' >skips.csv
    pack run.seep --labels skips.csv --add-labels | distinct | distinct --restore >later.seep
    for how in --seed=1 --random; do
        suggest later.seep "$how" -n 100 >next.csv
        same "$(wc -l <next.csv)" 95
        same "$(grep -c -E '^r(75|6),' next.csv)" 0
    done
    same "$(pack later.seep --clear-skips | suggest -n 100 | wc -l)" 97
}

@test "--random is uniform, has no scores, and its answers are recorded as random" {
    pack t.csv --ignore note --labels known.csv >run.seep
    for seed in $(seq 40); do suggest run.seep --random -n 18 --seed "$seed" | tail -n +2; done >draws.csv
    same "$(cut -d, -f4 draws.csv | sort -u)" ""
    same "$(cut -d, -f1 draws.csv | sort | uniq -c | awk '$1 >= 9 && $1 <= 31' | wc -l)" 36
    suggest run.seep --random -n 5 | sed '2,$s/,,/,odd,/' >filled.csv
    same "$(pack run.seep --labels filled.csv --add-labels | unpack asked | grep -c ,random)" 5
}
