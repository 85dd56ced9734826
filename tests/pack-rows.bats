#!/usr/bin/env bats
# Which lines of a table are its rows, and how they are split.

load helpers
load tables

# rows PACK_ARGUMENT...
rows() {
    pack "$@" | describe | sed -n '1s/ rows*$//p'
}

# body COLUMNS LEAST MOST FORMAT: forty random rows.
body() {
    awk -v n="$1" -v least="$2" -v most="$3" -v format="$4" 'BEGIN {
        for (i = 0; i < 40 * n; i++) {
            x = (x * 1103 + 12345) % 32749
            printf format "%s", least + (most - least) * x / 32749, (i + 1) % n ? "," : "\n"
        } }'
}

@test "a row with every cell missing is a row if data follows it" {
    reads 'a,b\n1,2\n,\n\n3,6\n,\n,\n' 'a,b 1,2 2,4 3,6'
    reads 'a\tb\n\t\n1\t2\n3\t6\n\t\n' 'a,b 2,4 1,2 3,6'
    reads ';\n1;2\n"";""\n3;6\n' '2,4 1,2 2,4 3,6'
    reads 'a\n1\n""\n3\n""\n' 'a 1 2 3 2'
    reads 'id,b\nx,2\n,\ny,6\n' 'id,b x,2 y,6'
    reads ',b\n1,2\n,\n2,6\n' 'b 2 6'
    notices "kept 1 row with every cell missing" "printf 'a,b\n1,2\n,\n3,6\n' | pack"
}

@test "a row of totals is no row, but a firm called Total is" {
    reads 'k,b\nx,2\nx,6\n,\nTotal,8\n' 'k=x,b 1,2 1,6'
    reads 'a,b\n1,2\n5,6\nTotal,8\n' 'a,b 1,2 5,6'
    reads 'k,b\nx,2\nx,6\nTotal,3\n' 'k=Total,k=x,b 0,1,2 0,1,6 1,0,3'
}

@test "a header of numbers is no row" {
    { seq -s, 400 2 698 && body 150 0 1 %.4f; } >spectra.csv
    { seq -s, 4000 -3.857 3950 && body 13 3000 5000 %.1f; } >falling.csv
    { echo 443,490,560,665,705 && body 5 0 1 %.3f; } >bands.csv
    { echo 2019,2020,2021 && body 3 0 5000 %d; } >years.csv
    { echo 1,2,3,4 && body 4 0 8 %.1f; } >places.csv
    for file in spectra falling bands years places; do
        same "$file $(rows $file.csv)" "$file 40"
    done
    { echo 10,20,30 && body 3 0 100 %d; } >data.csv
    same "$(rows data.csv)" 41
    seq 30 | awk '{ print $1 "," 2 * $1 "," 3 * $1 "," 4 * $1 }' >multiples.csv
    same "$(rows multiples.csv)" 30
}

@test "a first row that could as well be data is refused until --header settles it" {
    { echo 1,2,3 && body 3 1 6 %d; } >ratings.csv
    fails "give --header yes or --header no" "pack ratings.csv"
    same "$(rows ratings.csv --header yes) $(rows ratings.csv --header no)" "40 41"
}

@test "R's escaped quotes, and a backslash that ends a cell" {
    reads '"k" "b"\n"1" "say \\"hi\\"" 2\n"2" "5\\"" 3\n' '"k=5""","k=say ""hi""",b 0,1,2 1,0,3'
    reads 'k,b\n"C:\\",2\n' 'k=C:\,b 1,2'
}

@test "ARFF: blanks between values, lists over lines, weights and a declared NA" {
    lines t.arff '@relation r' '@attribute a {x y}' '@attribute b {' ' NA, % North America' ' EU}' '@attribute c real' \
        @data 'y NA 1' 'x,EU,2,{5}' '{2 3}, {0.5}' '{0 y 1 ? 2 4}'
    same "$(record X t.arff)" 'a=x,a=y,b=,b=EU,b=NA,c 0,1,0,0,1,1 1,0,0,1,0,2 1,0,0,0,1,3 0,1,1,0,0,4'
    reads '@relation r\n@attribute a {New York, Rome}\n@attribute b real\n@data\nNew York, 1\n{1 2}\n' 'a=New York,b 1,1 1,2'
    refuses '@relation r\n@attribute a {x,\n@data\n' "line 3: a list of values is never closed"
}
