# Labels land on the rows that they mean, or are refused.
load helpers
load tables

setup() {
    common_setup
    lines x.csv 1.5,2 3,4 5,6
}

# lands 'IDS' 'PRINTF FORMAT' EXPECTED [OPTION...]: the labels of three rows with these ids, joined by bars.
lands() {
    tr ' ' '\n' <<<"$1" >ids.txt
    # shellcheck disable=SC2059
    printf -- "$2" >known.csv
    pack x.csv --ids ids.txt --labels known.csv "${@:4}" -o out.seep || return
    same "$(unpack y out.seep | sed 1d | cut -d, -f2 | paste -sd'|')" "$3"
}

# misses 'IDS' 'PRINTF FORMAT' 'PART OF THE MESSAGE'
misses() {
    tr ' ' '\n' <<<"$1" >ids.txt
    # shellcheck disable=SC2059
    printf -- "$2" >known.csv
    fails "$3" "pack x.csv --ids ids.txt --labels known.csv"
}

@test "ids: an index from pandas needs --first-id, and one from R does not" {
    for header in ,label ,0 'Unnamed: 0,kind' index,label '"","label"'; do
        lines known.csv "$header" 1,a 2,b
        fails "give --first-id 0 if" "pack x.csv --labels known.csv"
        same "$(record y x.csv --labels known.csv --first-id 0)" 'id,label 0, 1,a 2,b'
        same "$(record y x.csv --labels known.csv --first-id 1)" 'id,label 1,a 2,b 3,'
    done
    lines r.csv '"","x"' '"1","a"' '"2","b"'
    same "$(record y x.csv --labels r.csv)" 'id,label 1,a 2,b 3,'
    lines last.csv ,label 1,a 3,b
    same "$(record y x.csv --labels last.csv)" 'id,label 1,a 2, 3,b'
    misses '1 2 3' ',label\n1,a\n' "pandas counts from 0"
    fails "have their own" "pack x.csv --ids ids.txt --labels known.csv --first-id 0"
}

@test "ids: data with an index from 0 needs --first-id, even once it is saved, but not for seep's own files" {
    lines data.csv ,u,v 0,1.5,2 1,3,4 2,5,6
    lines known.csv id,label 1,a 2,b
    fails "the data has an index from 0" "pack data.csv --labels known.csv"
    same "$(record y data.csv --labels known.csv --first-id 0)" 'id,label 0, 1,a 2,b'
    pack data.csv -o run.seep
    fails "the data has an index from 0" "pack run.seep --labels known.csv"
    same "$(pack run.seep --first-id 1 | record y --labels known.csv)" 'id,label 1,a 2,b 3,'
    lines picks.csv id,label,suggested,score 1,a,,0.5 2,b,,0.4
    same "$(record y data.csv --labels picks.csv)" 'id,label 1,a 2,b 3,'
    same "$(record y run.seep --labels picks.csv)" 'id,label 1,a 2,b 3,'
}

@test "ids: those of a column of the data are not taken for row numbers" {
    lines data.csv patient,u 3,1.5 1,3 2,5
    lines known.csv patient,label 3,a 1,b
    fails "--id-column patient" "pack data.csv --labels known.csv"
    fails "--id-column patient" "pack data.csv | pack --labels known.csv"
    same "$(record y data.csv --labels known.csv --id-column patient)" 'id,label 3,a 1,b 2,'
}

@test "ids: labels that fit one row further on are refused" {
    awk -F, 'NR > 1 && $1 > 1 { print $1 - 1 "," $2 }' "$SAMPLE/known.csv" >zero.csv
    fails "one row further on; give --first-id 0" "pack $SAMPLE/digits.csv --labels zero.csv"
    pack "$SAMPLE/digits.csv" -o digits.seep
    fails "one row further on" "pack digits.seep --labels zero.csv"
    quiet digits.seep --labels zero.csv --first-id 0
    quiet digits.seep --labels zero.csv --first-id 1
    seq 1797 | sed 's/.*/1.5/' >blank.csv
    fails "one row further on" "pack blank.csv --labels zero.csv --truth $SAMPLE/truth.csv"
}

@test "ids: right labels and meaningless ones are not taken for shifted" {
    pack "$SAMPLE/digits.csv" -o digits.seep
    for seed in 1 2 3 4 5 6; do
        awk -F, -v s=$seed 'NR > 1 && ($1 * 7919 + s) % (17 * s) == 0' "$SAMPLE/truth.csv" >right.csv
        quiet digits.seep --labels right.csv
        awk -F, '{ print $1 "," int($1 * $1 / 7) % 3 }' right.csv >noise.csv
        quiet digits.seep --labels noise.csv
    done
}

@test "ids: a picture is found however its folder was typed" {
    mkdir -p photos/cat photos/dog other/cat
    for file in photos/cat/1 photos/cat/tom photos/dog/1 other/cat/1; do printf 'P2 1 1 255 7\n' >"$file.pgm"; done
    ln -s photos link
    for folder in photos ./photos/ "$PWD/photos" other/../photos link; do
        for typed in photos/ ./photos// "$PWD/photos/" link/ ''; do
            lines known.csv "${typed}dog/1.pgm,b" tom.pgm,a
            same "$(pack "$folder" --labels known.csv | unpack y | cut -d, -f2 | paste -sd'|')" 'label||a|b'
        done
    done
    lines known.csv 'C:\Users\me\photos\dog\1.pgm,b'
    same "$(record y photos --labels known.csv)" 'id,label photos/cat/1.pgm, photos/cat/tom.pgm, photos/dog/1.pgm,b'
    lines known.csv 1.pgm,a
    fails "could be 'photos/cat/1.pgm' or 'photos/dog/1.pgm'" "pack photos --labels known.csv"
    lines known.csv "$PWD/other/cat/1.pgm,a"
    fails "is not in the data" "pack photos --labels known.csv"
    fails "is not in the data" "cd photos && pack . --labels ../known.csv"
    misses '2020/01 2020/02 2021/03' 'id,label\n03,a\n' "is not in the data"
}

@test "ids: what a spreadsheet has damaged is matched where that is certain" {
    lands '007 008 010' '7,a\n10,b\n' 'a||b'
    lands '7 8 10' '007,a\n' 'a||'
    lands '1.10 12E3 x' '1.1,a\n1.20E+04,b\n' 'a|b|'
    lands '9912141234567891 9912151234567891 5' '9.91214E+15,a\n"9,91215E+15",b\n' 'a|b|'
    lands '1234567890123456 2234567890123456 5' '1234567890123450,a\n2234567890123460,b\n' 'a|b|'
    lands '12345678901234567891 5 6' '1.2345678901234567e+19,a\n' 'a||'
    lands '100000 100001 100002' '1e+05,a\n' 'a||'
    misses '9912141234567891 9912141234567892 5' '9.91214E+15,a\n' "a spreadsheet rounds long numbers"
    misses '007 07 5' '7,a\n' "could be '007' or '07'"
    misses 'SEPT2 MARCH1 TP53' 'id,label\n2-Sep,a\n' "turned into a date"
    misses '1234567890123450 5 6' '1234567890123456,a\n' "may have been rounded to '1234567890123450'"
}

@test "ids: a rounded id never takes another row's label" {
    local ids='1234567890123450 1234567890123456 1234567890123471'
    misses "$ids" '1234567890123450,a\n' "--exact-ids"
    misses "$ids" '1234567890123450,a\n1234567890123470,b\n' "could be"
    lands "$ids" '1234567890123450,a\n' 'a||' --exact-ids
    lands "$ids" '1234567890123450,a\n1234567890123471,b\n' 'a||b'
    misses '123457000000 123456789012 5' '1.23457E+11,a\n' "could be"
    misses '9007199254740996 9007199254740995 5' '9007199254740996,a\n' "could be"
    misses '7 007 008' '7,a\n' "drops zeros"
    lands '7 007 008' '7,a\n008,b\n' 'a||b'
}
