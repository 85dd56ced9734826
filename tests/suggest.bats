#!/usr/bin/env bats

load helpers

setup_file() {
    digits | knn -k 10 | reweight --kernel local >"$BATS_FILE_TMPDIR/graph.seep"
}

# Rings of 30, 20 and 10 rows, named by their ring, with each row joined to the next three.
rings() {
    awk 'BEGIN { for (n = 10; n <= 30; n += 10) for (i = 0; i < n; i++) for (k = 1; k <= 3; k++)
        print "r" n "-" i "\tr" n "-" (i + k) % n }' >edges.tsv
    pack --graph edges.tsv "$@"
}

# The true labels of the rows that the CSV on stdin lists.
answer() {
    awk -F, 'NR == FNR { truth[$1] = $2; next } { print $1 "," truth[$1] }' "$SAMPLE/truth.csv" -
}

@test "from a graph alone, each cluster gets a pick, the largest first" {
    rings | suggest -n 3 >picks.csv
    same "$(head -n 1 picks.csv | cut -d, -f1-4)" "id,label,suggested,score"
    same "$(sed '1d; s/-[0-9]*,,,.*//' picks.csv | xargs)" "r30 r20 r10"
}

@test "a cluster that has a label waits" {
    printf 'id,label\nr30-0,a\nr10-0,b\n' >known.csv
    contains "$(rings --labels known.csv | harmonic | suggest -n 1)" "r20-"
}

@test "asked for too many, it lists each unlabelled row once, by falling score" {
    suggest -n 5000 "$BATS_FILE_TMPDIR/graph.seep" 2>said | sed 1d >picks.csv
    same_output "cut -d, -f1 picks.csv <(sed 1d \"\$SAMPLE/known.csv\") | sort -n" 'seq 1797'
    sort -t, -k4,4gr -s -c picks.csv
    contains "$(cat said)" "rows have no label"
}

@test "a longer list begins with the shorter, on any number of threads" {
    same "$(SEEP_THREADS=3 suggest -n 40 "$BATS_FILE_TMPDIR/graph.seep" | sed -n 1,6p)" \
        "$(SEEP_THREADS=1 suggest -n 5 "$BATS_FILE_TMPDIR/graph.seep")"
}

@test "twenty picks beat even two random rows of each class" {
    pack "$SAMPLE/digits.csv" --truth "$SAMPLE/truth.csv" | knn -k 10 | reweight --kernel local >none.seep
    suggest -n 20 none.seep | answer >known.csv
    holds "$(pack none.seep --labels known.csv | poisson | accuracy) > \
           $(holdout --per-class 2 --trials 10 none.seep | poisson | accuracy) + 2"
}

@test "a class without a label is found" {
    for class in 0 4 8; do
        grep -v ",$class\$" "$SAMPLE/known.csv" >known.csv
        pack "$BATS_FILE_TMPDIR/graph.seep" --labels known.csv | poisson | suggest | answer >picks.csv
        grep -q ",$class\$" picks.csv
    done
}

@test "its output, partly filled in, is a label file" {
    rings >rings.seep
    suggest -n 3 rings.seep | sed '2s/,,/,big,/' >filled.csv
    same "$(pack rings.seep --labels filled.csv | harmonic | unpack | grep -c ,big,)" 30
}

@test "ids stay text" {
    printf '"=1+1"\t"a,b"\n' >edges.tsv
    pack --graph edges.tsv | suggest >picks.csv
    contains "$(cat picks.csv)" "'=1+1"
    contains "$(cat picks.csv)" '"a,b",'
}

@test "several trials are refused" {
    fails "2 trials" "holdout --per-class 1 --trials 2 $BATS_FILE_TMPDIR/graph.seep | suggest"
}

@test "a hunt from one example, with no other class, stays in its cluster" {
    printf 'id,label\nr10-0,rare\n' >known.csv
    rings --labels known.csv | label --save run.seep >/dev/null
    same "$(suggest --class rare -n 9 run.seep | sed '1d; s/-.*//' | uniq)" r10
}

@test "without scores, a hunt gives the chance that a walk meets the class first" {
    printf 'a\tb\nb\tc\nc\td\n' >edges.tsv
    printf 'id,label\na,x\nd,y\n' >known.csv
    # b = 0.4 (1 + c) and c = 0.4 b
    same "$(pack --graph edges.tsv --labels known.csv | suggest --class x -n 2 | sed 1d | cut -d, -f1,4 | xargs)" \
        "b,0.47619 c,0.190476"
}

@test "among several classes a hunt finds its own, and passes over skipped rows" {
    poisson "$BATS_FILE_TMPDIR/graph.seep" >run.seep
    suggest --class 4 -n 20 run.seep >picks.csv
    same "$(answer <picks.csv | grep -c ',4$')" 20
    pack run.seep --add-labels --labels picks.csv | poisson | suggest --class 4 -n 20 >more.csv
    same "$(cut -d, -f1 picks.csv more.csv | sort | uniq -d)" id
}

@test "a hunt needs an example" {
    fails "no row has the label 'four'" "suggest --class four $BATS_FILE_TMPDIR/graph.seep"
    rings >rings.seep
    fails "no row has the label 'a'" "suggest --class a rings.seep"
    misused "--random" "suggest --class a --random rings.seep"
}

# A chain of 40 rows, on which class a gives way to b.
@test "after a pool, the first pick is on the border between the classes" {
    seq 40 | awk 'BEGIN { print "x,y" } { print $1 "," $1 % 2 / 10 }' >line.csv
    printf 'id,label\n4,a\n12,a\n16,a\n20,a\n26,b\n30,b\n34,b\n38,b\n' >known.csv
    pick=$(pack line.csv --labels known.csv | knn -k 2 --metric euclidean | reweight --kernel local |
        pool --learners poisson:W,ridge:X | suggest -n 1 | sed '1d; s/,.*//')
    holds "$pick > 20 && $pick < 26"
}

@test "when a round has found only one class, the next looks elsewhere" {
    printf 'id,label\nr30-0,a\nr30-15,a\n' >known.csv
    rings --labels known.csv | label --save run.seep >/dev/null
    same "$(suggest -n 2 run.seep | sed '1d; s/-.*//' | xargs)" "r20 r10"
}

@test "beside a given graph, the features say which rows are alike" {
    # The edges pair each row with one of the other cluster.
    seq 60 | awk 'BEGIN { print "x,y" } { print ($1 > 30) * 100 + $1 % 6 "," $1 % 5 }' >two.csv
    seq 30 | awk '{ print $1 "\t" $1 + 30 }' >edges.tsv
    seq 5 | sed 's/$/,near/; 1i id,label' >known.csv
    label two.csv --graph edges.tsv --labels known.csv --save run.seep >/dev/null
    holds "$(suggest --class near -n 20 run.seep | sed '1d; s/,.*//' | sort -n | tail -n 1) <= 30"
}
