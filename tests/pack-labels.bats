# Label files, ids and graphs.
load helpers
load tables

setup() {
    common_setup
    lines x.csv 1.5,2 3,4 5,6
    lines names.txt 'a.png' 'b, c.png' 'd e.png'
}

# labels 'PRINTF FORMAT' EXPECTED [OPTION...]: the labels of x.csv's three rows, joined by bars.
labels() {
    # shellcheck disable=SC2059
    same "$(printf -- "$1" | pack x.csv --labels - "${@:3}" | unpack y --format tsv | sed 1d | cut -f2 | paste -sd'|')" "$2"
}

# bad_labels 'PRINTF FORMAT' 'PART OF THE MESSAGE' [OPTIONS]
bad_labels() {
    # shellcheck disable=SC2059
    printf -- "$1" >known.csv
    fails "$2" "pack x.csv --labels known.csv ${3:-}"
}

# edges 'PRINTF FORMAT' EXPECTED [ARGUMENT...]
edges() {
    # shellcheck disable=SC2059
    same "$(printf -- "$1" | pack --graph - "${@:3}" | unpack W | tr '\t' - | paste -sd' ')" "$2"
}

@test "pack: id,label files in their usual forms" {
    local clean='cat||big dog'
    labels 'id,label\n3,big dog\n1,cat\n' "$clean"
    labels '3,big dog\n1,cat\n2,\n' "$clean"
    labels '\xef\xbb\xbfKnown so far\r\n\r\nID;Label;\r\n3.0; big dog ;\r\n;;\r\n1;"cat";\r\n' "$clean"
    labels 'Known so far,\nid,label\n3,big dog\n1,cat\n' "$clean"
    labels 'note\tlabel\tid\nx\tbig dog\t3\ny\tcat\t1\n' "$clean"
    labels 'label,id\nbig dog,3\ncat,1\n' "$clean"
    labels ',id,label\n0,3,big dog\n1,1,cat\n' "$clean"
    labels '"id" "label"\n"1" 3 "big dog"\n"2" 1 "cat"\n' "$clean"
    labels '3 "big dog"\n1 cat\n' "$clean"
    labels 'file,class\nd e.png,big dog\na.png,cat\n' "$clean" --ids names.txt
    labels '"b, c.png",target\n' '|target|' --ids names.txt
    labels '1 cat\n2 cat\n3 dog\n' 'cat|cat|dog'
}

@test "pack: one label a line, blank for unknown" {
    labels 'cat\n\nbig dog\n' 'cat||big dog'
    labels 'label\r\n\r\n"a"\r\n""\r\n\r\n' '|a|'
    labels '\n\ncat' '||cat'
    labels 'species\ncat\ndog\n\n' 'cat|dog|'
    labels '1 star\n2 stars\n1 star\n' '1 star|2 stars|1 star'
    labels 'u,v,label\n1,2,cat\n3,4,\n5,6,dog\n' 'cat||dog'
    bad_labels 'cat\ndog\n' "there are 2 for 3 rows"
    bad_labels 'label\ncat\ndog\n' "there are 2 for 3 rows"
    bad_labels 'diagnosis\ncat\ndog\n\n' "a header must read \`label\`"
    bad_labels 'a\nb\nc\nd\ne\nf\ng\n' "7 lines for 3 rows"
}

@test "pack: vectors of labels, and several files of them" {
    "$PYTHON" -c "import numpy as np; np.save('a.npy', [3, np.nan]); np.save('b.npy', ['猫'])"
    same "$(record y x.csv --labels a.npy --labels b.npy)" 'id,label 1,3 2, 3,猫'
    fails "there are 2 for 3 rows" "pack x.csv --labels a.npy"
    lines more.csv 2,dog 1,cat
    labels '1,cat\n' 'cat|dog|' --labels more.csv
}

@test "pack: labels are text, and only a blank or --unlabelled is unknown" {
    labels '-1\n007\n猫\n' '-1|007|猫'
    labels '0\n00\nNA\n' '0|00|NA' --class NA
    labels '-1.0\n?\n0\n' '||0' --unlabelled -1 --unlabelled '?'
    notices "give --unlabelled -1" "printf -- '-1\n2\n3\n' | pack x.csv --labels -"
    lines signs.txt -1 1 -1
    quiet x.csv --labels signs.txt
}

@test "pack: classes that are kept apart for their case or accents get a warning" {
    for pair in 'a A' 'cafe café' '1.1 1.10'; do
        tr ' ' '\n' <<<"$pair other" >known.txt
        notices "differ only in case" "pack x.csv --labels known.txt"
    done
    lines known.txt 猫 犬 7
    quiet x.csv --labels known.txt
}

@test "pack: an unknown id, a repeated id or two labels for a row is an error that names it" {
    bad_labels 'id,label\n1,a\n9,b\n' "known.csv: line 3: the id '9' is not in the data"
    bad_labels 'z.png,a\na.png,b\n' "line 1: the id 'z.png' is not in the data" "--ids names.txt"
    bad_labels '1,a\n2,b\n1,a\n' "line 3: the id '1' is repeated from line 1"
    bad_labels '1,a\n1,b\n' "the id '1' has two different labels, 'a' and 'b'"
    bad_labels '1,a,x\n' "needs a header that names"
    refuses 'id,x\na,1\nb,2\na,3\n' "the id 'a' is repeated, in rows 1 and 3"
    refuses 'id,x\na,1\n,2\n' "row 2 has an empty id"
    fails "the id 'a' is repeated" "printf 'a\nb\na\n' | pack x.csv --ids -"
    fails "has 4 ids for 3 rows" "printf 'a\nb\nc\nd\n' | pack x.csv --ids -"
}

@test "pack: ids come one a line, or in a column" {
    same "$(printf 'id\r\n a \r\n\r\nb\r\n"c, d"\r\n' | record id x.csv --ids -)" 'a b "c, d"'
    same "$(printf 'size,id\n1,a\n2,b\n3,c\n' | record id x.csv --ids -)" 'a b c'
}

@test "pack: labels that count from 0 do not slip by a row in silence" {
    bad_labels '0,a\n2,b\n' "give --first-id 0"
    same "$(record y x.csv --labels known.csv --first-id 0)" 'id,label 0,a 1, 2,b'
}

@test "pack: predictions are fed back only with a choice about the inferred rows" {
    local predictions='id,label,confidence,source\n1,a,1,given\n2,b,0.5,inferred\n3,c,0.1,unsure\n'
    bad_labels "$predictions" "--only-given"
    bad_labels "$predictions" "--keep-inferred"
    labels "$predictions" 'a||c' --only-given
    labels "$predictions" 'a|b|c' --keep-inferred
    labels 'id,label,suggested,score\n2,b,a,0.3\n1,,a,0.2\n' '|b|'
}

@test "pack: images are labelled by their folders on request" {
    mkdir -p photos/cat photos/dog
    for file in cat/10 cat/2 dog/1 new; do printf 'P2 1 1 255 7\n' >"photos/$file.pgm"; done
    same "$(record y photos --folder-labels)" \
        'id,label photos/cat/2.pgm,cat photos/cat/10.pgm,cat photos/dog/1.pgm,dog photos/new.pgm,'
    fails "the stream has no y" "pack photos | unpack y"
    fails "is repeated" "pack photos photos"
}

@test "pack: on a stream, the options replace just their records" {
    lines known.txt a '' b
    lines other.txt '' c c
    pack x.csv --labels known.txt --truth known.txt | knn -k 1 | harmonic -o run.seep
    pack run.seep --labels other.txt -o new.seep
    same "$(unpack y new.seep | paste -sd' ')" 'id,label 1, 2,c 3,c'
    for name in X W truth; do agree --record $name run.seep new.seep; done
    fails "the stream has no F" "unpack new.seep"
    same "$(record id run.seep --ids names.txt)" 'a.png "b, c.png" d e.png'
    edges '1 3\n' '1-3-1' run.seep
}

@test "pack: edge lists in their usual forms" {
    edges '2 10\n1 2\n' '1-2-1 2-10-1'
    edges '# Nodes: 3\n%% more\n2\t10\n1\t2\n' '1-2-1 2-10-1'
    edges '2 10 {}\n1.0 2.0 {}\n' '1-2-1 2-10-1'
    edges 'citing paper,cited paper\n2,10\n1,2\n' '1-2-1 2-10-1'
    edges 'source;target;weight\nb;a;0,5\n' 'a-b-0.5'
    edges 'Source,Target\nb,a\n' 'a-b-1'
    edges ',weight,kind,to,from\n0,-2,x,a,b\n' 'a-b--2'
    edges ',u,v\n0,5,7\n1,7,9\n' '5-7-1 7-9-1'
    edges '"from" "to"\n"1" 5 7\n"2" 7 9\n' '5-7-1 7-9-1'
    notices "'year' for the weight" "printf 'from,to,year\na,b,1999\n' | pack --graph -"
    edges 'New York\tOslo\t2\n' 'New York-Oslo-2'
}

@test "pack: one-way, repeated and looped edges, and gaps in ids" {
    edges '1 2 3\n2 1 5\n1 2 4\n2 7 1\n9 9 1\n' '1-2-5 2-7-1'
    lines g.txt '1 2 3' '2 1 5' '9 9 1'
    same "$(record id --graph g.txt)" '1 2 9'
    notices "dropped 1 self-loop" "pack --graph g.txt"
    notices "1 weight gave way" "pack --graph g.txt"
    same "$(seq 9 | record id --graph g.txt --ids -)" '1 2 3 4 5 6 7 8 9'
    fails "g.txt: line 3: the id '9' is not in the data" "pack x.csv --graph g.txt"
    fails "--first-id 0" "echo 0 1 | pack x.csv --graph -"
    fails "the weight 'heavy' is not" "printf '1 2 1\n2 3 heavy\n' | pack --graph -"
    fails "may be a decimal mark" "printf '1\t2\t1,500\n' | pack --graph -"
    fails "use one decimal mark" "printf 'a;b;1,5\nb;c;1.200\n' | pack --graph -"
    fails "holds no edges" "pack --graph - </dev/null"
}

@test "pack: a square matrix is a graph" {
    lines m.csv 9,2,0,0 1,0,0,0 0,0,0,4 0,0,0,0
    pack m.csv | unpack X --format npy >m.npy
    for file in m.csv m.npy; do
        same "$(record W --graph $file | tr '\t' -)" '1-2-2 3-4-4'
    done
    edges '0 1 0\n1 0 2\n0 2 0\n' '1-2-1 2-3-2'
    edges ',c,b,a\nc,0,1,0\nb,1,0,2\na,0,2,0\n' 'a-b-2 b-c-1'
    fails "a graph of 4 nodes, but there are 3 rows" "pack x.csv --graph m.npy"
    fails "no square matrix" "head -n 3 m.csv | pack --graph -"
}

@test "labels: the lines inside a quoted label do not choose the separator" {
    printf '1,2\n3,5\n' >two.csv
    printf 'id\tlabel\n1\tx\n2\t"a\n""\nb, c\nd, e\nf, g\nh, i\nj, k\nl, m\nn, o"\n' >quoted.tsv
    pack two.csv --labels quoted.tsv | unpack y --format tsv | cmp - quoted.tsv
    printf 'id,label\n1,x\n2,"a\nb\tc\nd\te\nf\tg\nh\ti\nj\tk"\n' >quoted.csv
    pack two.csv --labels quoted.csv | unpack y | cmp - quoted.csv
}

@test "labels: bytes that are not UTF-8 are refused, as they could not be fed back" {
    printf '1,2\n3,5\n' >two.csv
    printf 'a 1:1 2:1\ncaf\xe9 1:2 2:1\n' >rows.svm
    fails "rows.svm: the label of row 2 is not UTF-8" "pack two.csv --labels rows.svm"
    fails "the label of row 2 is not UTF-8" "pack rows.svm"
}
