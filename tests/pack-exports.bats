#!/usr/bin/env bats
# Tables as offices export them: dates, money, embeddings, names and serial numbers.

load helpers
load tables

# cells EXPECTED CELL...: what a column of these cells is read as.
cells() {
    { echo v,n && printf '"%s",0\n' "${@:2}"; } >cells.csv
    same "$(record X cells.csv --ignore n)" "v $1"
}

# features PACK_ARGUMENT...
features() {
    pack "$@" | unpack columns | paste -sd ' '
}

@test "dates and times become days" {
    cells '19753 19753 19753 19753 19753 19753 19753 19753 19753 19753 19753 19753 19723 19723' \
        2024-01-31 2024/1/31 31.01.2024 '31. 1. 2024' 31-Jan-24 31JAN2024 'Jan 31, 2024' 'January 31st 2024' \
        'Wed, 31 Jan 2024' 31/01/24 1/31/2024 2024年1月31日 2024-01 'Jan 2024'
    cells '19753.75 19753.75 19753.75 19753.75 19753.75 19753.75 19753' '2024-01-31 18:00' 2024-01-31T18:00:00.000Z \
        2024-01-31T13:00:00-05:00 '1/31/2024 6:00 PM' '2024-01-31 18:00:00 UTC' 'Wed Jan 31 19:00:00 +0100 2024' \
        '31 Jan 2024 12:00 am'
    cells '0.25 0.5 0.75' 06:00 '12:00:00 PM' 18:00
    cells '-1 0 1' 1969-12-31 NaT 1970-01-02
    refuses 'd,n\n2024-01-31,1\n2024-02-30,2\n2024-03-01,3\n' "line 3, column 1 (d): '2024-02-30' is not a date"

    { echo day,n && seq -f 2024-01-%02g,0.5 20; } >diary.csv
    same "$(pack diary.csv 2>&1 >diary.seep)" "pack: diary.csv: read 1 column of dates or times as days: column day"
}

@test "the order of day and month comes from the table, an option or --like, and is never guessed" {
    cells '19754 19753' 01/02/2024 31/01/2024
    cells '19724 19753' 01/02/2024 01/31/2024
    reads 'a,b\n01/02/2024,31/01/2024\n' 'a,b 19754,19753'
    refuses 'a,n\n01/02/2024,1\n' "line 2, column 1 (a): in '01/02/2024' the day and the month cannot be told apart"
    refuses 'a,n\n01/02/2024,1\n31/01/2024,1\n01/31/2024,1\n' "has both kinds"
    reads 'a\n01/02/2024\n' 'a 19724' --date-order mdy
    printf 'a\n31/01/2024\n' | pack -o old.seep
    reads 'a\n01/02/2024\n' 'a 19754' --like old.seep
}

@test "--like refuses a spreadsheet's serial numbers where there were dates" {
    printf 'a,n\n2024-01-31,1\n' | pack -o old.seep
    refuses 'a,n\n45322,1\n' "column a has bare numbers" "--like old.seep"
    reads 'a,n\n,2\n' 'a,n 19753,2' --like old.seep
    reads 'a,n\n30/01/2024,2\n' 'a,n 19752,2' --like old.seep
}

# shellcheck disable=SC2016
@test "money, percentages and grouped digits are numbers" {
    cells '1325 950' '$1,325' '$950'
    cells '1325 2000' '$1,325' '$2,000'
    cells '1325.5 2000 -3' '1.325,50 €' '2.000 €' '-3 €'
    cells '-1200.5 -4 -4 0.5 7' '($1,200.50)' '-$4' '$-4' '$.50' 7
    cells '0.95 0.123 0 -0.015' 95% '12.3 %' 0 −1.5%
    cells '1234567.5 1234567 1234567 12' '1 234 567,5' "1'234'567" 1.234.567 12
    cells '1234567 12' 'INR 12,34,567' 'INR 12'
    cells '1 2 3.5 4' '1 kg' '2 kg' 3.5kg '4 KG'
    cells '1 2 2 3' 1 N/A null 3
    refuses 'p,n\n$5,1\n€4,2\n$3,3\n' "line 3, column 1 (p): '€4' is not in \$ like the others"
    refuses 'p,n\n5%%,1\n40,2\n3%%,3\n' "'40' is not in % like the others"
    reads 'k\n10-20\n20-30\n10-20\n' 'k=10-20,k=20-30 1,0 0,1 1,0'
    reads 'k\n3G\n4G\n3G\n' 'k=3G,k=4G 1,0 0,1 1,0'
}

@test "a mark that may separate thousands is settled by the other numbers, an option or --like" {
    reads 'a,b\n"1,200",3.5\n4,2\n' 'a,b 1200,3.5 4,2'
    reads 'a;b\n1.200;3\n4,5;2\n' 'a,b 1200,3 4.5,2'
    reads 'a\tb\n1,200\t3\n' 'a,b 1.2,3' --decimal-mark comma
    printf 'a;b\n1.200;3\n45;2\n' | pack --decimal-mark comma -o old.seep
    reads 'a;b\n7.000;3\n' 'a,b 7000,3' --like old.seep
}

@test "an embedding in one cell is a block of columns" {
    local clean='e[1],e[2] 0.5,-2 0.001,4'
    reads 'e\n"[0.5, -2]"\n"[1e-3, 4.0]"\n' "$clean"
    reads 'e\n[ 0.5 -2. ]\n[1.e-03 4.e+00]\n' "$clean"
    reads 'e\tn\n"[[0.5\n -2]]"\t1\n[np.float32(0.001), np.float32(4.0)]\t2\n' "$clean" --ignore n
    reads 'e,n\n0.5 -2,1\n"{0.001,4}",2\n' "$clean" --ignore n
    reads 'e,n\n[1 2],7\n,8\n[3 6],9\n' 'e[1],e[2],n 1,2,7 2,4,8 3,6,9'
    refuses 'e,n\n[0.1 0.2 ... 0.8 0.9],1\n' "line 2, column 1 (e): the embedding '[0.1 0.2 ... 0.8 0.9]' is cut short"
    refuses 'e,n\n"[0.1, 0.2, 0.3...",1\n' "is cut short"
    refuses 'e,n\n[0.1 0.2],1\n[0.3],2\n[0.4 0.5],3\n' "line 3, column 1 (e): the embedding has 1 number where 2"
}

@test "names and serial numbers are left out, and sorted features are not" {
    { echo row,Name,mail,CustomerId,year,income,cell_number && seq 40 |
        awk '{ print $1 ",Ann Lee" $1 ",u" $1 "@x.org," $1 * 7919 % 1000 "," 1980 + $1 "," $1 * $1 "," $1 * 577 }'; } >t.csv
    same "$(features t.csv)" "year income cell_number"
    notices "column Name holds only names, and is left out" "pack t.csv"
    notices "column CustomerId holds only serial numbers" "pack t.csv"
    same "$(features t.csv --numeric row --ignore 5-7)" row
    { echo day,sales && seq 30 | sed 's/$/,2.5/'; } >days.csv
    same "$(features days.csv)" "day sales"
    { echo ticket,fare && seq 60 | awk '{ print ($1 % 3 ? "" : "PC ") $1 * 311 ",2.5" }'; } >codes.csv
    same "$(features codes.csv)" fare
}

@test "labels that go by a serial number never pass for row numbers" {
    { echo row,case_id,x && seq 20 | awk '{ print $1 "," 21 - $1 ",1.5" }'; } >t.csv
    lines by-case.csv case_id,label 1,a 20,b
    lines by-row.csv row,label 1,a 20,b
    fails "--id-column case_id" "pack t.csv --labels by-case.csv"
    same "$(pack t.csv --labels by-row.csv | unpack y | grep ',[ab]$' | paste -sd ' ')" "1,a 20,b"
}

@test "a category typed in two ways is one, unless case may carry meaning" {
    printf 'c,g\nred,AA\nRed,Aa\nred ,aa\nblue,AA\nRED,AA\n' | pack -o old.seep
    same "$(unpack columns old.seep | paste -sd ' ')" 'c=blue c=red g=AA g=Aa g=aa'
    reads 'c,g\nBlue,aa\ngreen,Aa\n' 'c=blue,c=red,g=AA,g=Aa,g=aa 1,0,0,0,1 0,0,0,1,0' --like old.seep
    reads 'c\nred\nRed\nred\n' 'c=Red,c=red 0,1 1,0 0,1' --categorical c
}

@test "of many categories, the commonest get features" {
    { echo town,n && seq 1500 | awk '{ print "t" ($1 % 2 ? $1 % 600 : 0) ",1.5" }'; } >t.csv
    same "$(features t.csv | wc -w)" 257
    same "$(features t.csv --categorical town | wc -w)" 302
}

# shellcheck disable=SC2016
@test "--like matches a mixed table by name, in any order" {
    lines old.csv id,a,A,c,e,say,d 'x,$1,5,red,[1 2],it is so,2024-01-01' 'y,$3,7,blue,[3 6],it is not,2024-01-03'
    lines new.csv 'SAY,e,A,d,c,id,a' 'oh,,8,,red,z,$2'
    pack old.csv -o old.seep
    same "$(record X new.csv --like old.seep)" 'id,a,A,c=blue,c=red,e[1],e[2],d z,2,8,0,1,2,4,19724'
    contains "$(pack new.csv --like old.seep | describe)" "(oh)"
    refuses 'a,A,c,e,say,d\n1,2,red,[1 2 3],oh,\n' "has 3 numbers where 2 are expected" "--like old.seep"
    printf '400,402\n1,2\n' | pack --header yes -o old.seep
    reads '402,400\n6,5\n' '400,402 5,6' --like old.seep
}
