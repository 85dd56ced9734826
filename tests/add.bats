#!/usr/bin/env bats
# --add puts new rows into a saved run.
load helpers

# clusters FROM TO: odd and even rows lie apart, and x is in far larger units than y.
clusters() {
    awk -v from="$1" -v to="$2" 'BEGIN { print "id,x,y"
        for (i = from; i <= to; i++) print "r" i "," 5000 + i % 2 * 900 + i % 7 * 10 "," i % 2 * 5 + i % 11 / 11 }'
}

setup() {
    common_setup
    clusters 1 40 >t.csv
    clusters 41 60 >new.csv
    printf 'id,label,asked\nr1,odd,picked\nr2,even,random\nr3,,skipped\n' >known.csv
}

# right FILE COLUMN: how many rows are called odd or even rightly.
right() {
    awk -F, -v c="$2" '{ sub(/^r/, "") } NR > 1 && $c == ($1 % 2 ? "odd" : "even")' "$1" | wc -l
}

@test "a table grows, keeps its answers and skips, and is handed back whole" {
    label t.csv --labels known.csv --save run.seep >/dev/null
    awk -F, '{ print $3 "," $1 "," $2 }' new.csv >shuffled.csv
    printf 'id,label\nr5,odd\nr44,even\n' >more.csv
    label shuffled.csv --like run.seep --add --labels more.csv --save run.seep --append >out.csv
    same_output 'cut -d, -f1-3 out.csv' 'clusters 1 60'
    same "$(right out.csv 4)" 60
    same "$(grep given out.csv | cut -d, -f1 | xargs)" 'r1 r2 r5 r44'
    same "$(unpack asked run.seep | grep -v ',$' | xargs)" 'id,label r1,picked r2,random r3,skipped'
    clusters 61 70 >later.csv
    label later.csv --like run.seep >out.csv
    same "$(right out.csv 2)" 10
    cp run.seep before.seep
    fails "already has a row 'r41'" 'label run.seep --add new.csv --save run.seep'
    cmp run.seep before.seep
}

@test "the run may be named after the new rows" {
    label t.csv --labels known.csv --save run.seep >/dev/null
    label run.seep --add new.csv >out.csv
    same_output 'label new.csv --add run.seep --save run.seep' 'cat out.csv'
    same "$(unpack id run.seep | wc -l)" 60
    fails '--add puts new rows into it' 'label run.seep new.csv'
}

@test "rows without ids are not added twice, though a copy here and there is" {
    cut -d, -f2- t.csv >old.csv
    cut -d, -f2- new.csv >batch.csv
    pack old.csv | pack --first-id 1 >run.seep
    pack run.seep --add batch.csv >both.seep
    fails 'new rows from 1 on repeat its rows from 41 on' 'pack both.seep --add batch.csv'
    { cat batch.csv && sed 1d old.csv; } >grown.csv
    fails 'new rows from 21 on repeat its rows from 1 on' 'pack run.seep --add grown.csv'
    { cat batch.csv && sed -n 5,9p old.csv; } >some.csv
    contains "$(pack run.seep --add some.csv | describe)" '65 rows'
    seq -f 'line %g of a text' 9 >lines.txt
    pack --lines lines.txt >texts.seep
    fails 'repeat its rows from 1 on' 'pack texts.seep --add --lines lines.txt'
}

@test "rows of another kind are refused as that" {
    pack "$SAMPLE/textures" >photos.seep
    cut -d, -f2- new.csv >bare.csv
    fails 'not of one kind' 'pack photos.seep --add bare.csv'
    printf 'a b\nb c\n' | pack --graph - >graph.seep
    fails 'graph.seep has only a graph' 'label graph.seep --add new.csv'
}

@test "new rows are scaled as the run's were" {
    pack t.csv | normalize --standardise >run.seep
    sed 's/^r/s/' t.csv >again.csv
    pack run.seep --add again.csv | unpack X | cut -d, -f2- >x.csv
    same_output 'sed -n 2,41p x.csv' 'sed -n 42,81p x.csv'
}

@test "rows of an array are numbered on, and labels for them must wait" {
    pack t.csv | unpack X --format npy >t.npy
    pack new.csv | unpack X --format npy >new.npy
    printf 'id,label\n1,odd\n2,even\n' >known.csv
    label t.npy --labels known.csv --save run.seep >/dev/null
    label run.seep --add new.npy >out.csv
    same "$(right out.csv 2)" 60
    same_output "$(label run.seep --add new.npy --explain)" 'cat out.csv'
    fails 'label them as rows 41 to 60' 'label run.seep --add new.npy --labels known.csv'
    pack t.csv >named.seep
    fails 'the new rows have none' 'pack named.seep --add new.npy'
}

@test "texts and pictures are packed as if they had come together" {
    head -n 201 "$SAMPLE/tickets.csv" >first.csv
    sed 2,201d "$SAMPLE/tickets.csv" >rest.csv
    pack first.csv | tf-idf >run.seep
    pack run.seep --add rest.csv >added.seep
    pack "$SAMPLE/tickets.csv" >whole.seep
    agree added.seep whole.seep
    folders=("$SAMPLE"/textures/*/)
    pack "${folders[@]:0:2}" | hog >run.seep
    pack run.seep --add "${folders[2]}" >added.seep
    pack "${folders[@]:0:3}" >whole.seep
    agree added.seep whole.seep
}

@test "after a subset, each row still shows its own cells" {
    awk -F, '{ print $1 "," (NR == 1 ? "label" : NR % 2) }' t.csv >truth.csv
    pack t.csv --truth truth.csv | subset --classes 1 >run.seep
    pack run.seep --add new.csv | suggest --random -n 40 --show all | cut -d, -f1,11 >shown.csv
    same "$(awk -F, '$1 == $2' shown.csv | wc -l)" 40
}
