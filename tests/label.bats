load helpers

# Three squares of 36 points, far apart. The third has no label.
squares() {
    awk 'BEGIN { for (i = 0; i < 108; i++) print i % 6 + 30 * (i >= 72) "," int(i / 6) % 6 + 20 * int(i / 36) }' >points.csv
    printf 'id,label\n1,low\n40,high\n' >known.csv
}

@test "the digits are labelled from three of each, as the explained pipeline labels them" {
    label "$SAMPLE/digits.csv" --labels "$SAMPLE/known.csv" --truth "$SAMPLE/truth.csv" --save digits.seep >out.csv 2>said
    holds "$(accuracy <digits.seep) > 94"
    same "$(head -n 1 out.csv) $(wc -l <out.csv) $(grep -c ,given out.csv)" 'id,label,confidence,source 1798 30'
    contains "$(<said)" '1797 rows: 30 given, 1767 inferred'
    line=$(label "$SAMPLE/digits.csv" --labels "$SAMPLE/known.csv" --explain)
    SEEP_THREADS=1 sh -c "$line" | cmp - out.csv

    # A row that the summary calls far from the labels is unsure.
    row=$(sed -n 's/.*no label is near.* look at row \([0-9]*\).*/\1/p' said | head -n 1)
    same "$(unpack digits.seep --min-confidence 0.5 | grep "^$row," | cut -d, -f4)" unsure
}

@test "--explain quotes what needs it, runs nothing, and leaves files alone" {
    squares
    name="-it's \$(a) \"b\".csv"
    cp points.csv "./$name"
    printf 'label,count\nlow,1\nhigh,2\n' >'my sizes'
    echo precious >'out; 1'
    options=(--labels known.csv --sizes 'my sizes' --min-confidence 0.3 --save 'a *.seep' -o 'out; 1' -- "$name")
    line=$(label --explain "${options[@]}")
    same "$(<'out; 1')" precious
    [ ! -e 'a *.seep' ]
    sh -c "$line"
    mv 'out; 1' explained.csv && mv 'a *.seep' explained.seep
    label "${options[@]}"
    cmp 'out; 1' explained.csv
    agree 'a *.seep' explained.seep
}

@test "the summary gives the choice and the classes, and names a cluster that no label is near" {
    squares
    label -v points.csv --labels known.csv >out.csv 2>said
    contains "$(<said)" 'label: chose seep knn'
    contains "$(<said)" 'rows in each class: high: 72, low: 36'
    contains "$(<said)" 'no label is near a cluster of 36 rows'
    same "$(label points.csv --labels known.csv --min-confidence 0.5 | tail -n 36 | cut -d, -f2,4 | uniq)" ,unsure
}

@test "an output never replaces the user's data or labels" {
    squares
    cat points.csv known.csv >before
    for command in "label --save" "label -o" "pack -o"; do
        misused "./points.csv is an input" "$command ./points.csv points.csv --labels known.csv"
        misused "known.csv is an input" "$command known.csv points.csv --labels known.csv"
    done
    cat points.csv known.csv | cmp - before
    label points.csv --labels known.csv --save run.seep -o out.csv
    misused "run.seep is an input" "label run.seep -o run.seep"
    label run.seep --labels out.csv --only-given --save run.seep -o out.csv
    same "$(wc -l <out.csv)" 109
}

@test "a saved stream starts without labels, and lends its graph to later rounds" {
    squares
    same "$(label points.csv --save run.seep)" ''
    contains "$(label run.seep --labels known.csv --explain)" 'known.csv --add-labels | seep pool'
    label run.seep --labels known.csv --save run.seep >second.csv
    label points.csv --labels known.csv | cmp - second.csv
    unpack run.seep | cmp - second.csv
}

@test "input can be piped, and labels can be a column" {
    printf 'name,x,kind\np,1,-1\nq,2,\nr,10,\ns,11,007\n' >table.csv
    same "$(label --id-column name --label-column kind <table.csv | cut -d, -f1,2 | xargs)" 'id,label p,-1 q,-1 r,007 s,007'
}

@test "with a graph alone some rows are unreached; with features beside it, none" {
    printf 'a b\nb c\nd e\nf g\n' >edges.txt
    printf 'id,label\na,x\nd,y\n' >known.csv
    same "$(label --graph edges.txt --labels known.csv | cut -d, -f2,4 | tail -n 4 | xargs)" \
        'y,given y,inferred ,unreached ,unreached'
    printf 'id,v\na,1\nb,2\nc,11\nd,10\ne,3\nf,-1\ng,-2\n' >features.csv
    same "$(label features.csv --id-column id --graph edges.txt --labels known.csv | cut -d, -f2 | xargs)" \
        'label x x x y y x x'
}

@test "a folder of images is labelled by its gradients" {
    find "$SAMPLE/textures" -type f | sort | awk -F/ '{ print $(NF - 1) }' | uniq >kinds
    label "$SAMPLE/textures" --folder-labels --features hog -v >out.csv 2>said
    contains "$(<said)" 'chose seep hog --grid'
    same_output 'tail -n +2 out.csv | cut -d, -f2 | sort -u' 'cat kinds'
}

@test "a failure shows one error and damages no file" {
    squares
    echo precious | tee out.csv >run.seep
    printf 'label,count\nlow,1\n' >sizes.csv
    run -1 --separate-stderr label points.csv --labels known.csv --sizes sizes.csv -o out.csv --save run.seep
    # shellcheck disable=SC2154 # bats sets stderr
    [[ $(grep -v '^tune: taking' <<<"$stderr") =~ ^pool:[^$'\n']*high[^$'\n']*$ ]]
    printf '1 2 -1\n2 3 1\n' >edges.txt
    printf 'id,label\n1,a\n3,b\n' >ends.csv
    run -1 label --graph edges.txt --labels ends.csv -o out.csv
    same "${#lines[@]}" 1
    contains "$output" reweight
    same "$(cat out.csv run.seep | xargs) $(find . -name '.?*' | wc -l)" 'precious precious 0'
}

@test "what is missing or contradictory is named" {
    squares
    fails 'no row has a label' 'label points.csv'
    fails 'nowhere.csv' 'label nowhere.csv --labels known.csv'
    fails '--sizes takes auto, equal, labelled or a file' 'label points.csv --labels known.csv --sizes eqal'
    fails 'No space left' 'label points.csv --labels known.csv --save /dev/full'
    fails 'No space left' 'label points.csv --labels known.csv -o /dev/full'
    misused 'the same file' 'label points.csv --labels known.csv --save a -o a'
    misused 'stdout is for the predictions' 'label points.csv --labels known.csv --save -'
}
