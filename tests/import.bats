#!/usr/bin/env bats
# JSON and .xlsx give the result of the same table as CSV, and other formats are refused with a conversion.

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    "$PYTHON" "$ROOT/tests/oracle/imports.py"
    pack data.csv --labels known.csv -o csv.seep
}

setup() {
    common_setup
    ln -s "$BATS_FILE_TMPDIR"/* .
}

# like_csv 'JSON' 'CSV' [OPTION...]
like_csv() {
    printf '%b' "$1" | pack "${@:3}" -o a
    printf '%b' "$2" | pack "${@:3}" -o b
    agree -t 0 a b
}

refuses() {
    printf '%b' "$1" >bad.json
    fails "bad.json$2" "pack bad.json"
}

ids() { pack "$@" | unpack id | paste -sd '|'; }

@test "data and labels in every form give the CSV's stream" {
    gzip -c <data.jsonl >data.gz
    { printf '\xef\xbb\xbf// exported\n' && sed 's/$/\r\n/' data.jsonl; } >windows.jsonl
    tr -d '\n' <data.json >one-line.json
    for data in data.jsonl data.json data.gz windows.jsonl one-line.json python.jsonl book.xlsx book.xlsx:data placed.xlsx; do
        pack "$data" --labels known.csv | agree -t 0 - csv.seep
    done
    echo '{"r000": "low", "r001": "high", "r004": "low", "r005": "high"}' >map.json
    for known in known.jsonl known.json book.xlsx:Known map.json; do
        pack data.csv --labels "$known" | agree -t 0 - csv.seep
    done
    pack -- -:Data <book.xlsx | agree -t 0 --record X - csv.seep
    pack data.jsonl --like csv.seep | agree -t 0 --record X - csv.seep
}

@test "so do ids and class sizes" {
    for file in ids.jsonl ids.json book.xlsx:Ids; do
        seq 60 | pack --ids "$file" | agree --record id - csv.seep
    done
    knn csv.seep | poisson -o run.seep
    balance run.seep --sizes sizes.csv -o expected
    echo '{"low": 20, "high": 40}' >map.json
    for file in sizes.jsonl book.xlsx:Sizes map.json; do
        balance run.seep --sizes "$file" | agree -t 0 - expected
    done
}

@test "nested objects are dotted columns, and absent fields are missing" {
    like_csv '{"a":{"b":1,"c":{"d":2}}}\n{"e":true,"a":{"b":3}}\n{"a":{"b":null,"c":{"d":5}},"e":true}' \
        'a.b,a.c.d,e\n1,2,\n3,,true\n,5,true\n'
    like_csv '{"400":1.5,"402":2}\n{}\n{"400":3,"402":1}' '400,402\n1.5,2\n,\n3,1\n' --header yes
    same "$(echo '[{"1":7,"5":2},{"1":3,"5":4}]' | pack | unpack columns | tail -n 2 | paste -sd ' ')" "1 5"
}

@test "an array of numbers is a row, or in a field an embedding" {
    like_csv '[[1, 2.5],\n [3, -4e-2]]' '1,2.5\n3,-4e-2\n'
    like_csv '[1, 2.5]\n[3, -4e-2]\n' '1,2.5\n3,-4e-2\n'
    like_csv '{"e":[0.1,\n0.2]}\n{"e":[3,4]}' 'e\n"[0.1, 0.2]"\n"[3, 4]"\n' --header yes
    echo '["a", null, "b c"]' >list.json
    printf 'a\n\nb c\n' >list.txt
    seq 3 | pack --labels list.txt -o expected
    seq 3 | pack --labels list.json | agree - expected
}

@test "numbers in JSON keep their spelling, so no id is rounded" {
    printf '{"id":%s,"x":1}\n' 9007199254740993 9007199254740992 18446744073709551617 1.50 >big.jsonl
    same "$(ids big.jsonl)" "9007199254740993|9007199254740992|18446744073709551617|1.50"
}

@test "bad JSON is refused with its place" {
    refuses '{"a":1}\n\n{"a":01x}\n' ": line 3: bad JSON"
    refuses '{"a":1}\n{"a":2\n{"a":3}\n' ": line 3: bad JSON in the record from line 2"
    refuses '{"a":1}\n{"a":"b' ": line 2: the JSON is cut short"
    refuses '[{"a":1},\n{"a":2}' ": line 2, item 2: the JSON is cut short"
    refuses '[{"a":1}]\n[{"a":2}]' ": line 1: more follows"
    refuses '{"a":1,"a":2}' ": line 1: bad JSON: duplicate"
    refuses '{"a.b":1,"a":{"b":2}}' ": line 1: field 'a.b': there are two values"
    refuses '\x60\x60\x60json\n[{"a":1}]' ": line 1: bad JSON"
    refuses '[[1,2],[3]]' ": line 1, item 2: this array has 1 value"
    refuses '{"a":1}\n[2]' ": line 2: this row is an array"
    refuses '{"data":[{"a":1},{"a":2}]}' ": line 1: the file is one object, with rows under 'data'"
    refuses '{"a":{"0":1,"1":2},"b":{"0":3,"1":4}}' ": line 1: the file is one object of columns"
    refuses '{"text":{"0":"a b","1":"c d"}}' ": line 1: the file is one object of columns"
    refuses '{"text":["a b","c d"]}' ": line 1: the file is one object of columns"
}

@test "the table reader's errors give the place in the user's file" {
    seq 30 | sed 's/.*/{"x":&}\n/; 5s/5/"oops"/' >word.jsonl
    fails "word.jsonl: line 9" "pack word.jsonl"
    grep . word.jsonl | paste -sd , | sed 's/.*/[&]/' >word.json
    fails "word.json: item 5" "pack word.json"
    fails "word.xlsx: row 5" "pack word.xlsx"
}

@test "a sheet's numbers are dates only by their format, in both epochs" {
    for epoch in 1900 1904; do
        same "$(ids $epoch.xlsx)" "2024-02-29|1904-01-02|1999-12-31 23:59:59|06:30:00|007|2.5|1.75|12|TRUE"
    done
}

@test "rich and inline strings, formulas, errors and gaps" {
    printf 'id,x,label\nrich,2,\n12345678901234567891,4,0.1\na_x0041_ & b,,FALSE\n' | pack -o expected
    pack cells.xlsx | agree -t 0 - expected
    notices "1 cell with an error such as #N/A is read as empty; the first is C2" "pack cells.xlsx"
}

@test "a bad workbook is refused with its place" {
    fails "book.xlsx: there is no sheet 'Other'; there is 'Data', 'Known'" "pack book.xlsx:Other"
    fails "formula.xlsx: sheet 'S': cell AB2: its formula has never been worked out" "pack formula.xlsx"
    fails "cell A1: the workbook has no string '3'" "pack string.xlsx"
    fails "sheet 'S' is empty" "pack empty.xlsx"
    fails "sheets 'Read me', 'Data' is small, and may be only a cover; choose one with FILE:SHEET" "pack cover.xlsx"
    fails "has a DTD" "pack entities.xlsx"
    fails "cut short" "head -c 3000 book.xlsx | pack"
}

@test "what is past a limit is refused in little memory" {
    needs_plain_build
    ulimit -v 1048576
    fails "would inflate" "pack bomb.xlsx"
    fails "longer than its stated size" "pack liar.xlsx"
    fails "longer than the limit" "pack long.xlsx"
    fails "deeper than the limit of 64" "pack deep.xlsx"
    fails "16384 columns it is past the limit" "pack corner.xlsx"
    fails "is past the limit" "pack repeated.xlsx"
    fails "deeper than the limit of 64" "head -c 5000000 /dev/zero | tr '\0' [ | pack"
    fails "deeper than the limit of 64" "yes '{\"a\":' | head -n 100000 | pack"
    fails "more values than the limit" "{ echo '{\"a\":['; yes '{},' | head -n 1100000; } | pack"
}

@test "other formats are refused with a conversion" {
    refuses 'PAR1\x15\x04' " is a Parquet file; convert it to CSV with python3 -c"
    refuses 'ARROW1\0\0\xff' " is an Arrow (Feather) file; convert it"
    refuses '\xd0\xcf\x11\xe0\xa1' " is an Excel workbook of the old kind"
    fails "sheet.ods is an OpenDocument spreadsheet" "pack sheet.ods"
    printf 'X\n\0\0\0\3' | gzip >'my data.rds'
    fails "readRDS(commandArgs(TRUE)), \"data.csv\")' 'my data.rds'" "pack 'my data.rds'"
}
