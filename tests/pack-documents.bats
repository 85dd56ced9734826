#!/usr/bin/env bats
# Files with a document a line, and folders of .txt files.

load helpers

setup() {
    common_setup
    printf '%s\n' '' 'yes, it is red, I think' '"Stop" he said' '' '# of items is wrong' '  so it is, they say' \
        'yes, it is red, I think' '' >lines.txt
    mkdir -p docs/pay docs/post
    printf 'my card was\ncharged twice' >docs/pay/2.txt
    : >docs/pay/10.TXT
    printf '\xef\xbb\xbfwhere is it?' >docs/post/1.txt
}

# The rows of a record, between bars.
rows() {
    local name=$1
    shift
    pack "$@" | unpack "$name" | paste -sd '|'
}

LINES_READ='|"yes, it is red, I think"|"""Stop"" he said"||"# of items is wrong"|"so it is, they say"|"yes, it is red, I think"|'

@test "every line is a row: blank, repeated, quoted or like a comment" {
    same "$(rows text lines.txt | sed 's/^""|/|/; s/|""|/||/; s/|""$/|/')" "$LINES_READ"
    notices "each line is read as a document" "pack lines.txt"
}

@test "line ends, a byte-order mark, gzip, a pipe and the encoding change nothing" {
    rows text lines.txt >expected
    sed 's/$/\r/; 1s/^/\xef\xbb\xbf/' lines.txt >dos.txt
    tr '\n' '\r' <lines.txt >mac.txt
    gzip -k lines.txt
    iconv -t UTF-16 lines.txt >wide.txt
    for file in dos.txt mac.txt lines.txt.gz - "wide.txt --encoding UTF-16"; do
        read -ra words <<<"$file"
        rows text "${words[@]}" <lines.txt | cmp - expected
    done
}

@test "a short first line is a row, unless it names the column" {
    printf '%s\n' Hello 'where is my parcel' 'my card was charged twice' 'the app will not start' >short.txt
    contains "$(rows text short.txt)" "Hello|where"
    same "$(rows text short.txt --header yes | cut -c 1-5)" where
    sed -i 1s/Hello/text/ short.txt
    same "$(rows text short.txt | cut -c 1-5)" where
    contains "$(rows text short.txt --lines)" "text|where"
}

@test "lines with a comma each are not split" {
    printf '%s\n' 'Hi, where is my parcel?' 'Well, my card was charged.' 'Sorry, the app will not start.' >commas.txt
    pack commas.txt | unpack text | tr -d '"' | cmp - commas.txt
}

@test "tables of numbers and aligned tables stay tables, unless --lines is given" {
    printf '1 2 3\n4 5 6\n' >numbers.txt
    printf '%s\n' 'colour  size   shape  n' 'red     big    round  1' 'blue    small  flat   2' 'red     small  flat   3' >aligned.txt
    for file in numbers.txt aligned.txt; do
        pack $file | unpack X >x
        fails "text" "pack $file | unpack text"
    done
    same "$(rows text numbers.txt --lines)" "1 2 3|4 5 6"
}

@test "--like passes between lines, folders and a table's column of text" {
    label "$SAMPLE/tickets.csv" --labels "$SAMPLE/tickets-known.csv" --save run.seep -o labelled.csv
    printf 'forgot password\nparcel, courier\n' >new.txt
    same "$(pack new.txt --like run.seep | extend run.seep | unpack | cut -d , -f 2 | xargs)" "label account delivery"
    contains "$(pack docs --like run.seep | extend run.seep | unpack)" "docs/pay/2.txt,billing"
    pack lines.txt -o lines.seep
    printf 'id,text\nA,thanks\n' >new.csv
    same "$(rows text new.csv --like lines.seep)" thanks
    digits -o digits.seep
    fails "holds only text" "pack lines.txt --like digits.seep"
}

@test "a folder gives a row a file, in natural order, with ids and labels as for pictures" {
    touch docs/logo.xcf docs/.hidden.txt
    notices "passed over 1 file not named as .txt: docs/logo.xcf" "pack docs"
    same "$(rows id docs/)" "docs/pay/2.txt|docs/pay/10.TXT|docs/post/1.txt"
    contains "$(rows text docs)" '"my card was|charged twice"|'
    contains "$(rows text docs)" '|where is it?'
    contains "$(rows y docs --folder-labels)" "docs/pay/10.TXT,pay|docs/post/1.txt,post"
    contains "$(rows y docs/pay/2.txt docs/post/1.txt --folder-labels)" "docs/pay/2.txt,pay|docs/post/1.txt,post"
}

@test "every bad file is named, and --skip-bad goes on without them and their labels" {
    printf 'caf\xe9' >docs/pay/3.txt
    head -c 1048577 /dev/zero | tr '\0' a >docs/pay/4.txt
    fails "docs/pay/3.txt: line 1 is not UTF-8" "pack docs"
    fails "docs/pay/4.txt: a text of 1048577 bytes is past the limit" "pack docs"
    fails "2 of the 5 documents cannot be read; --skip-bad" "pack docs"
    printf '%s\n' a b c d e >known
    contains "$(rows y docs --skip-bad --labels known)" "docs/pay/2.txt,a|docs/pay/10.TXT,d|docs/post/1.txt,e"
}

@test "pictures with a text file each stay pictures" {
    cp -R "$SAMPLE/textures" .
    find textures -type f -exec touch {}.txt \;
    contains "$(pack textures | describe)" "images"
}

@test "what does not apply is refused" {
    fails "do not apply" "pack docs --label-column 1"
    fails "do not apply" "pack lines.txt --lines --id-column 1"
    fails "is empty" "pack /dev/null --lines"
    fails "--lines" "pack $SAMPLE/textures --lines"
}
