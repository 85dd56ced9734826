# Only classes become classes.
load helpers
load tables

# classes 'LABELS, JOINED BY BARS' EXPECTED [OPTION...]: what they are read as, beside one row without a label.
classes() {
    tr '|' '\n' <<<"$1|" >known.txt
    awk '{ print NR / 7 }' known.txt >x.csv
    pack x.csv --labels known.txt "${@:3}" -o out.seep 2>said.txt || { cat said.txt && false; }
    same "$(unpack y out.seep --format tsv | sed '1d;$d' | cut -f2 | paste -sd'|')" "$2"
}

# filled TOKEN: the sample's known labels as a list, with the token in every other row.
filled() {
    awk -F, -v token="$1" 'NR == FNR { known[$1] = $2; next } FNR > 1 { print $1 in known ? known[$1] : token }' \
        "$SAMPLE/known.csv" "$SAMPLE/truth.csv" >filled.txt
}

@test "classes: a placeholder is refused, whatever its spelling, and both remedies work" {
    pack "$SAMPLE/digits.csv" -o digits.seep
    pack digits.seep --labels "$SAMPLE/known.csv" | unpack y >clean.csv
    for token in -1 NA nan None Unknown unlabeled TBD xyzzy 99; do
        filled "$token"
        fails "give --unlabelled $token, and if it is a class, --class $token" "pack digits.seep --labels filled.txt"
        pack digits.seep --labels filled.txt --unlabelled "$token" | unpack y | cmp - clean.csv
    done
    fails "looks like a placeholder" "pack $SAMPLE/digits.csv --labels filled.txt"
    same "$(pack digits.seep --labels filled.txt --class 99 | unpack y | grep -c ',99$')" 1767
    lines more.csv 1,99
    pack digits.seep --labels filled.txt --class 99 | quiet --labels more.csv --add-labels
    sed '2s/,.*/,?/' "$SAMPLE/known.csv" >doubt.csv
    fails "--unlabelled '?'" "pack digits.seep --labels doubt.csv"
    notices "--unlabelled '?'" "pack digits.seep --truth doubt.csv"
}

# shellcheck disable=SC2016
@test "classes: a common class is no placeholder" {
    pack "$SAMPLE/digits.csv" -o digits.seep
    for rule in '$2 == 3 ? 1 : -1' '$2 == 3 ? "yes" : "no"' '$2 < 2 ? $2 : -1' '$2 < 2 ? $2 : "None"'; do
        awk -F, "NR > 1 { print $rule }" "$SAMPLE/truth.csv" >full.txt
        quiet digits.seep --labels full.txt
    done
    # Two classes of a handful each, which lie apart from the common one.
    paste -d, "$SAMPLE/digits.csv" "$SAMPLE/truth.csv" |
        awk -F, -v OFS=, 'NR > 1 && ($NF > 1 || ++seen[$NF] <= 8) { $(NF - 1) = $NF > 1 ? "usual" : $NF; NF--; print }' >rare.csv
    quiet rare.csv --label-column last
    classes 'NA|EU|SA' 'NA|EU|SA'
    classes 'Na|K|None' 'Na|K|None'
}

@test "classes: one word or number typed in two ways is one class" {
    classes 'Zero|Zero|zero|one|one' 'zero|zero|zero|one|one'
    contains "$(cat said.txt)" "'Zero', of 2 rows, is read as 'zero'"
    classes 'No|NO|No|Yes|yes' 'No|No|No|Yes|Yes'
    classes 'big dog|Big  Dog|dog.|dog' 'big dog|big dog|dog|dog'
    classes $'été|ÉTÉ|e\xcc\x81te\xcc\x81|ete' 'été|été|été|ete'
    classes '1|1.0|+1|-1|01|1.1|1.10' '1|1|1|-1|01|1.1|1.10' --class 01
    classes 'Polish|polish' 'Polish|polish' --class Polish
    printf '+1 1:1\n1 1:2\n1 1:4\n-1 1:3\n' >rows.svm
    same "$(record y rows.svm)" 'id,label 1,+1 2,+1 3,+1 4,-1'
    lines known.csv 1,Cat 2,Dog
    lines truth.txt cat dog dog cat
    same "$(record truth rows.svm --labels known.csv --truth truth.txt)" 'id,label 1,Cat 2,Dog 3,Dog 4,Cat'
}

@test "classes: case that may carry meaning is kept, unless --ignore-case" {
    for kept in 'a|A' 'AA|Aa|aa' 'AABB|Aabb|aabb' 'AAA|Aaa' 'Co|CO' 'type a|type A' 'ABC|aBc|abc' 'hEad|head'; do
        classes "$kept" "$kept"
    done
    classes 'm|M|m|f' 'm|m|m|f' --ignore-case
}

@test "classes: measurements and ids are refused, and grades and codes are not" {
    awk 'BEGIN { for (i = 1; i <= 30; i++) printf "%d,%.2f\n", 7 * i, sin(i) ^ 2 }' >known.csv
    fails "more like measurements" "pack $SAMPLE/digits.csv --labels known.csv"
    quiet "$SAMPLE/digits.csv" --labels known.csv --class 0.71
    seq 30 | awk '{ print 7 * $1 "," $1 ^ 3 }' >prices.csv
    fails "more like measurements" "pack $SAMPLE/digits.csv --labels prices.csv"
    fails "more like ids" "seq 30 | sed 's/.*/0.5,n&/' | pack --label-column 2"
    for kept in '0.5|1|1.5|2|2.5|3|3.5|4' "$(seq -s'|' 40)" "$(seq -s'|' 10001 997 40000)" \
        '1.1|1.1|1.2|1.2|1.3|1.3|2.1|2.1|2.2|2.2|2.3|2.3'; do
        classes "$kept" "$kept"
    done
}

@test "classes: a slip of the keyboard is pointed out, and names that differ on purpose are not" {
    for slip in card_arival card_arrivla card_arrivak cardarrival card_arrrival; do
        classes "card_arrival|card_arrival|$slip" "card_arrival|card_arrival|$slip"
        contains "$(cat said.txt)" "'$slip', of 1 row, is one slip of the keyboard from 'card_arrival'"
    done
    local meant='class1|class2|class12|typeA|typeB|type_a|type_s|stage II|stage III|car|cat|cart|mouse|house|horse'
    classes "$meant|typical|atypical|classa|classb" "$meant|typical|atypical|classa|classb"
    same "$(cat said.txt)" ""
}

@test "classes: true features are not said to look like labels" {
    seq 60 | awk '{ print sin($1) "," cos($1) "," $1 % 2 }' >flag.csv
    quiet flag.csv
    lines known.csv 1,1 2,0 3,1 4,0
    quiet flag.csv --labels known.csv
    seq 60 | awk 'BEGIN { print "u,v,calls" } { print sin($1) "," cos($1) "," $1 % 7 }' >calls.csv
    quiet calls.csv
    seq 60 | awk 'BEGIN { print "u,class,lived" } { print sin($1) "," $1 % 3 "," $1 % 2 }' >ship.csv
    quiet ship.csv --label-column lived
}
