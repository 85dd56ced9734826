#!/usr/bin/env bats

load helpers

@test "on a ring, support is the conductance to the next labels" {
    # Every degree is 4. At c, class x has 3 over its two labels, and y has the 3/4 of edges of 1 and 3 in series.
    printf 'a\tb\t1\nb\tc\t3\nc\td\t1\nd\te\t3\ne\tf\t1\nf\ta\t3\n' >edges.tsv
    printf 'id,label\na,x\nb,x\nc,y\ne,y\n' >known.csv
    pack --graph edges.tsv --labels known.csv | audit >out.csv
    same "$(cut -d, -f1-3,5 out.csv | xargs)" "id,label,suggested,given c,y,x,y b,x,y,x e,y,y,y a,x,x,x"
    "$PYTHON" "$ROOT/tests/oracle/measures.py" ring
}

@test "flipped labels lead the list, with their true classes" {
    awk -F, 'NR == 1 || $1 % 9 == 0 { print $1 "," (NR > 1 && $1 % 90 == 0 ? ($2 + 1 + $1 % 7) % 10 : $2) }' \
        "$SAMPLE/truth.csv" >known.csv
    pack "$SAMPLE/digits.csv" --labels known.csv | knn -k 10 | reweight --kernel local | audit >out.csv
    same_output 'wc -l <out.csv' 'wc -l <known.csv'
    holds "$(awk -F, 'NR == FNR { truth[$1] = $2; next } FNR > 1 && FNR <= 31 && $1 % 90 == 0 && $3 == truth[$1]' \
        "$SAMPLE/truth.csv" out.csv | wc -l) >= 17"
}

@test "after a pool the score is a chance: slips score high, and true labels low" {
    awk -F, 'NR == 1 || $1 % 9 == 0 { print $1 "," (NR > 1 && $1 % 90 == 0 ? ($2 + 1 + $1 % 7) % 10 : $2) }' \
        "$SAMPLE/truth.csv" >known.csv
    pack "$SAMPLE/digits.csv" --labels known.csv | ridge | audit --show none >out.csv
    holds "$(awk -F, 'NR > 1 && $1 % 90 == 0 && $4 > 0.5' out.csv | wc -l) >= 14"
    holds "$(awk -F, 'NR > 1 && $1 % 90 != 0 && $4 > 0.5' out.csv | wc -l) <= 4"
    near "$(awk -F, '{ sum += $4 } END { print sum }' out.csv)" 19 6
}

@test "a class's only label, which a pool cannot leave out, is judged through the graph" {
    sed '2s/,.*/,typo/' "$SAMPLE/known.csv" >known.csv
    pack "$SAMPLE/digits.csv" --labels known.csv | knn -k 10 | ridge | audit >out.csv
    same_output "grep '^[0-9]*,typo,' out.csv | cut -d, -f3" "sed -n '2s/.*,//p' $SAMPLE/known.csv"
}

@test "a set that is labelled throughout can be audited, and -n cuts the list" {
    sed '2s/,.*/,5/' "$SAMPLE/truth.csv" >known.csv
    pack "$SAMPLE/digits.csv" --labels known.csv | knn -k 10 | audit -n 20 >out.csv
    same "$(wc -l <out.csv)" 21
    holds "$(awk -F, '/^1,5,0,/ { print $4 }' out.csv) > 0.5"
}

@test "a label that no other reaches is not doubted" {
    printf 'a\tb\nc\td\n' >edges.tsv
    printf 'id,label\na,x\nc,y\n' >known.csv
    same "$(pack --graph edges.tsv --labels known.csv | audit | sed 1d | cut -d, -f1-5 | xargs)" "a,x,,0,x c,y,,0,y"
}

@test "no labels, or several trials, is an error" {
    fails "no y" "pack $SAMPLE/digits.csv | knn -k 3 | audit"
    digits | knn -k 3 | holdout --per-class 1 --trials 2 >trials.seep
    fails "2 trials" "audit trials.seep"
}
