#!/usr/bin/env bats

load helpers

# Two groups that differ only in length, so that the cosine cannot tell them apart.
small_run() {
    awk 'BEGIN { print "u,v,label"; for (i = 0; i < 40; i++) { size = (i % 2 ? 100 : 10) + i / 10
        print size + i % 3 / 10 "," size "," (i == 0 ? "small" : i == 1 ? "large" : "") } }' >old.csv
    pack old.csv --label-column label | knn -k 4 --metric euclidean | reweight --kernel binary | harmonic >saved.seep
}

extended() {
    pack "$1" --like saved.seep | extend saved.seep | unpack
}

@test "new rows are compared by the metric of the saved graph" {
    small_run
    printf 'u,v\n12,12.05\n102,102\n' >new.csv
    same "$(extended new.csv | cut -d, -f2,4 | xargs)" "label,source small,inferred large,inferred"
}

@test "the confidence falls with distance from the saved rows" {
    small_run
    printf 'u,v\n102,102\n106,106\n120,120\n900,900\n' >new.csv
    extended new.csv | sed 1d | cut -d, -f3 >confidence
    sort -gru -c confidence
    holds "$(head -n 1 confidence) > 0.8 && $(tail -n 1 confidence) < 0.01"
}

@test "labels that come with the new rows are kept, a new class too" {
    small_run
    printf 'u,v,label\n12,12,large\n12,12,other\n12,12,\n' >new.csv
    same "$(extended new.csv | cut -d, -f2,4 | sed 1d | xargs)" "large,given other,given small,inferred"
}

@test "a row beside unreached rows is unreached" {
    small_run
    printf 'id,label\n1,small\n' >one.csv
    pack saved.seep --labels one.csv | harmonic -o saved.seep
    printf 'u,v\n102,102\n' >new.csv
    same "$(extended new.csv | sed 1d)" "1,,0,unreached"
}

@test "columns that differ are refused, with or without --like" {
    small_run
    printf 'u,w\n1,2\n3,5\n' >renamed.csv
    printf 'v,u\n1,2\n3,5\n' >swapped.csv
    printf '1.5,2,3\n3.5,5,1\n' >wide.csv
    for file in renamed.csv swapped.csv wide.csv; do
        fails "the columns differ" "pack $file | extend saved.seep"
    done
    run ! extended renamed.csv
}

@test "rows that have been changed since pack are refused" {
    small_run
    fails "as pack left them" "pack old.csv --like saved.seep | normalize | extend saved.seep"
}

@test "a saved stream needs predictions and features" {
    printf 'a\tb\n' >edges.tsv
    printf 'id,label\na,x\n' >known.csv
    pack --graph edges.tsv --labels known.csv -o bare.seep
    harmonic bare.seep -o graph.seep
    fails "bare.seep: " "pack $SAMPLE/digits.csv | extend bare.seep"
    fails "no features" "pack $SAMPLE/digits.csv | extend graph.seep"
}

@test "every kind of step is replayed: saved rows get their saved answers" {
    head -n 151 "$SAMPLE/digits.csv" >old.csv
    head -n 21 "$SAMPLE/truth.csv" >known.csv
    for steps in cat "normalize --tf-idf --unit" "normalize --standardise | lowrank-code --model spectral --rank 10" \
        "normalize | lowrank-code --rank 10 --lambda2 0" "hog --width 8 --grid 2x2 | normalize"; do
        pack old.csv --labels known.csv | bash -c "$steps" | knn -k 5 --connect | reweight --kernel local | poisson >saved.seep
        same_output 'extended old.csv | cut -d, -f2 | xargs' 'unpack saved.seep | cut -d, -f2 | xargs'
    done
}

@test "folders of pictures are replayed too" {
    pack "$SAMPLE/textures" --resize 24x24 --folder-labels | holdout --per-class 2 >pictures.seep
    for steps in cat normalize hog dxdy; do
        $steps <pictures.seep | knn -k 3 --connect | reweight --kernel local | poisson >saved.seep
        same_output "extended \"\$SAMPLE/textures\" | cut -d, -f2 | xargs" 'unpack saved.seep | cut -d, -f2 | xargs'
    done
}

@test "a held-out fifth of the digits is within two points of labelling all together" {
    awk 'NR == 1 || NR % 5' "$SAMPLE/digits.csv" >old.csv
    awk 'NR == 1 || NR % 5 == 0' "$SAMPLE/digits.csv" >new.csv
    awk -F, 'NR > 1 && NR % 5 { print seen[$2]++ < 5 ? $2 : "" }' "$SAMPLE/truth.csv" >known.txt
    awk -F, 'NR % 5 == 0 { print $2 }' "$SAMPLE/truth.csv" >truth.txt
    (echo id,label && grep -n . known.txt | tr : ,) >known.csv
    label old.csv --labels known.csv --save saved.seep >/dev/null
    right() { tail -n 359 | cut -d, -f2 | paste - truth.txt | awk '$1 == $2' | wc -l; }
    holds "$(extended new.csv | right) >= $(label old.csv new.csv --labels known.csv | right) - 7"
}

@test "rows of an unseen class are counted, and keep their labels with less confidence unless a threshold is given" {
    paste -d , "$SAMPLE/truth.csv" "$SAMPLE/digits.csv" >all.csv
    awk -F, -v OFS=, 'NR == 1 || ($2 != 6 && NR % 5) { if (NR > 200) $2 = ""; print }' all.csv >old.csv
    awk -F, 'NR == 1 || ($2 != 6 && NR % 5 == 0)' all.csv | cut -d, -f1,3- >usual.csv
    awk -F, 'NR == 1 || $2 == 6' all.csv | cut -d, -f1,3- >sixes.csv
    label old.csv --id-column id --label-column label --save saved.seep >/dev/null
    notices "which is about as many as usual" "pack usual.csv --like saved.seep | extend saved.seep"
    notices "of 181 rows resemble nothing in the saved run, and may be of a new class; look at row" \
        "label sixes.csv --like saved.seep"
    confidence() { extended "$1" | awk -F, 'NR > 1 { sum += $3 } END { print sum / (NR - 1) }'; }
    holds "$(confidence sixes.csv) < 0.5 && $(confidence usual.csv) > 0.85"
    same "$(extended sixes.csv | grep -c ,inferred)" 181
    holds "$(label sixes.csv --like saved.seep --min-confidence 0.7 | grep -c ,unsure) > 150"
}
