load helpers
load tables

# A path a - b - c - d with its ends labelled, and the pair e - f that no label reaches.
setup() {
    common_setup
    lines edges.txt 'a b' 'b c' 'c d' 'e f'
    lines known.csv a,cat d,dog
    pack --graph edges.txt --labels known.csv | harmonic -o run.seep
}

@test "unpack: predictions say where each label came from" {
    same "$(unpack run.seep | cut -d, -f1,2,4 | paste -sd' ')" \
        'id,label,source a,cat,given b,cat,inferred c,dog,inferred d,dog,given e,,unreached f,,unreached'
    same "$(unpack <run.seep | sed -n '1,2p;$p' | paste -sd' ')" 'id,label,confidence,source a,cat,1,given f,,0,unreached'
    same_output "unpack run.seep --format tsv | tr '\t' ," 'unpack run.seep'
}

@test "unpack: --min-confidence leaves doubtful rows unsure, and never a given one" {
    same "$(unpack run.seep --min-confidence 1 | cut -d, -f2,4 | paste -sd' ')" \
        'label,source cat,given ,unsure ,unsure dog,given ,unreached ,unreached'
}

@test "unpack: --scores adds a column for each class" {
    unpack run.seep --scores >out.csv
    same "$(head -n 1 out.csv)" id,label,confidence,source,score_cat,score_dog
    near "$(awk -F, '$1 == "b" { print $5 }' out.csv)" 2/3 1e-9
    same_output 'cut -d, -f1,5,6 out.csv | sed 1d' 'unpack F run.seep | sed 1d'
}

@test "unpack: several trials get a leading column" {
    pack --graph edges.txt --labels known.csv | holdout --per-class 1 --trials 2 | harmonic -o trials.seep
    same "$(unpack trials.seep | sed -n '1p;8p' | paste -sd' ')" 'trial,id,label,confidence,source 2,a,cat,1,given'
    same "$(unpack y trials.seep | sed -n '1p;$p' | paste -sd' ')" 'trial,id,label 2,f,'
}

@test "unpack: a formula stays text, and reads back as the original" {
    lines texts.txt '=1+1' '@x' '+A1' '-2+3' '-1' '+' "it's" '" =a,""b"""' '"#1"' "''=x"
    seq 10 | pack --ids texts.txt --labels texts.txt -o a.seep
    same "$(unpack id a.seep | paste -sd' ')" "'=1+1 '@x '+A1 '-2+3 -1 + it's \"' =a,\"\"b\"\"\" \"#1\" ''=x"
    for format in csv tsv; do
        unpack X a.seep --format $format >x.txt
        unpack y a.seep --format $format >y.txt
        pack x.txt --labels y.txt -o b.seep
        for name in id y X; do agree --record $name a.seep b.seep; done
    done
    knn -k 2 --metric euclidean a.seep -o graph.seep
    unpack W graph.seep | pack a.seep --graph - | agree --record W -t 0 - graph.seep
}

@test "unpack: NumPy and SciPy open every format" {
    "$PYTHON" "$ROOT/tests/oracle/exports.py"
}

@test "unpack: a graph reads back from every format" {
    head -n 30 "$SAMPLE/digits.csv" | pack | knn -k 3 -o graph.seep
    for format in edges mtx npy csv tsv; do
        unpack W graph.seep --format $format | pack --graph - | agree --record W -t 0 - graph.seep
    done
    unpack W run.seep --format csv | pack --graph - | agree --record W -t 0 - run.seep
    unpack W graph.seep -o graph.mtx
    contains "$(head -n 1 graph.mtx)" "%%MatrixMarket matrix coordinate real symmetric"
}

@test "unpack: what cannot be written is refused" {
    fails "the stream has no Z" "unpack Z run.seep"
    fails "y: this record can be written only as csv, tsv or npy" "unpack y run.seep --format mtx"
    fails "the record F" "unpack run.seep --scores --format npy"
    misused "applies to the predictions" "unpack W run.seep --scores"
    fails "absent.seep: No such file" "unpack absent.seep"
    needs_plain_build
    fails "use --format mtx" "ulimit -v 1048576; yes '1 9000000:1' | head -n 99 | pack | unpack X --format npy"
}
