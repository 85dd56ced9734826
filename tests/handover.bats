#!/usr/bin/env bats
# What label and unpack hand over: the user's table, folders of links, a summary, and labels for new rows.
load helpers

setup() {
    common_setup
    printf 'id,label\na,=low\nd,very high\n' >known.csv
    printf 'a\tb\nc\td\n' >edges.tsv
}

# appended 'TABLE' 'EXPECTED' [OPTION...]: both are formats for printf.
appended() {
    # shellcheck disable=SC2059
    printf "$1" >t.csv && printf "$2" >expected
    pack -q t.csv --labels known.csv --graph edges.tsv "${@:3}" | harmonic | unpack --append |
        LC_ALL=C sed 's/\(0[.,]99\)[0-9]*/\1/' >got
    cmp got expected || { cat -A got && false; }
}

clusters() {
    awk -v from="$1" -v to="$2" 'BEGIN { print "id,x,y"
        for (i = from; i <= to; i++) print "r" i "," i % 2 * 9 + i % 7 / 7 "," i % 2 * 5 + i % 11 / 11 }'
}

@test "--append keeps every byte of a delimited table" {
    appended '\xef\xbb\xbfSales\r\n\r\nid;x;"n"\r\na;1,50;=1+1\r\n"b"; 02,0 ;"two\r\nlines"\r\n\r\nc;3,5;\r\nd;4,5;w\r\n' \
        "\xef\xbb\xbfSales\r\n\r\nid;x;\"n\";label;confidence;source\r\na;1,50;=1+1;'=low;1;given\r
\"b\"; 02,0 ;\"two\r\nlines\";'=low;0,99;inferred\r\n\r\nc;3,5;;very high;0,99;inferred\r\nd;4,5;w;very high;1;given\r\n" --ignore n
    appended 'id x\na  1\nb  2\nc  3\nd  4' \
        "id x label confidence source\na  1 '=low 1 given\nb  2 '=low 0.99 inferred
c  3 \"very high\" 0.99 inferred\nd  4 \"very high\" 1 given\n"
    appended 'id,\xe9\na,1\nb,2\nc,3\nd,4\n' \
        "id,\xe9,label,confidence,source\na,1,'=low,1,given\nb,2,'=low,0.99,inferred\nc,3,very high,0.99,inferred
d,4,very high,1,given\n" --encoding WINDOWS-1252
}

@test "--append lines up ragged ends, and avoids names that are taken" {
    appended 'id,x,Source\na,1,7,\nb,2,8\nc,3,,""\nd,4,9\n' \
        "id,x,Source,seep_label,seep_confidence,seep_source\na,1,7,'=low,1,given\nb,2,8,'=low,0.99,inferred
c,3,,very high,0.99,inferred\nd,4,9,very high,1,given\n"
}

@test "--append guards the cells that it converts" {
    appended '[{"id":"a","x":1,"n":"=1"},{"id":"b","x":2},{"id":"c","x":3},{"id":"d","x":-4}]' \
        "id,x,n,label,confidence,source\na,1,'=1,'=low,1,given\nb,2,,'=low,0.99,inferred\nc,3,,very high,0.99,inferred
d,-4,,very high,1,given\n" --ignore n
}

@test "--append joins files under one header, and follows a subset" {
    printf 'id,x\na,1\nb,2' >1.csv
    printf 'id,x\nc,3\nd,4\n' >2.csv
    printf 'id,label\na,p\nb,q\nc,p\nd,q\n' >all.csv
    pack 1.csv 2.csv --labels all.csv --graph edges.tsv | harmonic >run.seep
    same "$(unpack --append run.seep | cut -d, -f1-3 | xargs)" 'id,x,label a,1,p b,2,q c,3,p d,4,q'
    same "$(subset --classes q run.seep | unpack --append | cut -d, -f1-3 | xargs)" 'id,x,label b,2,q d,4,q'
    fails 'needs a table' 'pack --graph edges.tsv --labels known.csv | harmonic | unpack --append'
}

@test "label is quiet on request, sums up in JSON, and explains all of it" {
    clusters 1 40 >t.csv
    printf 'id,label\nr1,"o""dd"\nr2,even\n' >known.csv
    options=(t.csv --labels known.csv --append --scores --summary summary.json)
    label "${options[@]}" --quiet >out.csv 2>said
    [ ! -s said ]
    same "$(head -n 1 out.csv)" 'id,x,y,label,confidence,source,score_even,"score_o""dd"'
    same_output 'cut -d, -f1-3 out.csv' 'cat t.csv'
    "$PYTHON" -c 'import json; s = json.load(open("summary.json"))
assert (s["rows"], s["given"], s["classes"][1]) == (40, 2, {"label": "o\"dd", "given": 1, "rows": 20}), s'
    mv summary.json first.json
    line=$(label "${options[@]}" --explain)
    [ ! -e summary.json ]
    same_output "$line" 'cat out.csv'
    cmp first.json summary.json
    fails 'missing.csv' 'label -q missing.csv'
}

@test "the run is saved even if nobody reads the predictions" {
    clusters 1 40 >t.csv
    printf 'id,label\nr1,odd\nr2,even\n' >known.csv
    label t.csv --labels known.csv --save run.seep | true
    same "$(unpack run.seep | wc -l)" 41
}

@test "--like labels new rows, unless they bring labels of their own" {
    clusters 1 40 >t.csv
    clusters 41 60 >new.csv
    printf 'id,label\nr1,odd\nr2,even\n' >known.csv
    label t.csv --labels known.csv --save run.seep >/dev/null
    label new.csv --like run.seep >out.csv
    same_output 'cat out.csv' 'pack new.csv --like run.seep | extend run.seep | unpack'
    same "$(sed 1d out.csv | cut -d, -f2 | head -n 4 | xargs)" 'odd even odd even'
    printf 'id,label\nr41,p\nr42,q\n' >own.csv
    same "$(label new.csv --like run.seep --labels own.csv | tail -n 2 | cut -d, -f2 | xargs)" 'p q'
}

@test "--folders links files by class, within a new folder only" {
    mkdir -p docs/x docs/y
    for name in x/1 x/2 y/1 y/2; do echo "some words of $name" >"docs/$name.txt"; done
    printf 'docs/x/1.txt\tdocs/y/1.txt\ndocs/x/2.txt\tdocs/y/2.txt\n' >edges.tsv
    printf 'id,label\ndocs/x/1.txt,../out\ndocs/x/2.txt,..\n' >known.csv
    pack docs --labels known.csv --graph edges.tsv | harmonic >run.seep
    mkdir elsewhere && cd elsewhere
    unpack ../run.seep --folders sorted >/dev/null
    same "$(find . -type l | LC_ALL=C sort | xargs)" \
        './sorted/_./2-4.txt ./sorted/_./2.txt ./sorted/_._out/1-3.txt ./sorted/_._out/1.txt'
    same "$(<sorted/_._out/1-3.txt)" 'some words of y/1'
    fails 'is not empty' 'unpack ../run.seep --folders sorted'
    rm ../docs/y/2.txt
    fails 'y/2.txt is needed' 'unpack ../run.seep --folders again'
    [ ! -e again ]
}
