# Tables of features. pack-labels.bats has labels, ids and graphs.
load helpers
load tables

@test "pack: every separator gives the same numbers" {
    local clean='1.5,-2,30 4,0.005,6'
    reads '1.5,-2,30\n4,5e-3,+6\n' "$clean"
    reads '1.5\t-2\t30\n4\t.005\t6\n' "$clean"
    reads '1,5;-2;30\n4;0,005;6\n' "$clean"
    reads '1,5\t-2\t30\n4\t0,005\t6\n' "$clean"
    reads '1,5 -2 30\n4,0 0,005 6\n' "$clean"
    reads '1.5|-2|30\n4|0.005|6\n' "$clean"
    reads '  1.5    -2  30\n  4.0 0.005 \t 6 \n' "$clean"
    reads '1.5,\t-2,\t30\n4,\t0.005,\t6\n' "$clean"
    reads '"1,5",-2,30\n4,"0,005",6\n' "$clean"
    reads '7\n8\n' '7 8'
    reads 'day 1\t5\nday 2\t6\n' 'id,1 day 1,5 day 2,6' --id-column 1
}

@test "pack: a large table reads alike on any number of threads" {
    seq 90000 | awk '{ print "r" $1 "," $1 / 7 "," ($1 % 9 ? $1 % 5 : "NA") "," $1 % 3 ",padding" ($1 % 50 ? "" : "\n") }' >plain.csv
    # Every line end but the last of each row lies within a quoted cell, and the lines there look like rows.
    seq 300 | awk '{ printf "r%d,1.5,2,3,\"", $1; for (i = 0; i < 999; i++) printf "\nx,9,9,9,y"; print "\"" }' >quoted.csv
    for file in plain.csv quoted.csv; do
        SEEP_THREADS=1 pack $file --id-column 1 --ignore 5 --compress never -o one.seep
        SEEP_THREADS=3 pack $file --id-column 1 --ignore 5 | cmp - one.seep
    done
    same "$(unpack id one.seep | wc -l)" 300
    fails "line 91801: there is 1 cell" "{ cat plain.csv; echo 1; } | SEEP_THREADS=3 pack"
}

@test "pack: a last column with only a late value is no trailing separator" {
    same "$({ seq 200 | sed 's/$/.5,/' && echo 7,cat; } | pack --label-column last | unpack y | tail -n 2 | paste -sd' ')" \
        '200, 201,cat'
}

@test "pack: ordinary mess gives the clean file's result" {
    local clean='a,b,c 1.5,2,9 3,4,7'
    reads 'a,b,c\n1.5,2,9\n3,4,7' "$clean"
    reads '\xef\xbb\xbfa,b,c\r\n1.5,2,9\r\n3,4,7\r\n' "$clean"
    reads 'a,b,c\r1.5,2,9\r3,4,7\r' "$clean"
    reads '\n\na,b,c\n\n1.5,2,9\n   \n3,4,7\n,,\n\n' "$clean"
    reads 'a,b,c,\n1.5,2,9,\n3,4,7,\n' "$clean"
    reads 'a,b,c\n1.5,2,9,\n3,4,7,\n' "$clean"
    reads 'a,b,c,\n1.5,2,9\n3,4,7\n' "$clean"
    reads '"a","b","c"\n"1.5", "2" ," 9"\n 3 , 4 , 7 \n' "$clean"
    reads 'Survey, spring\nRows:,2\n\na,b,c\n1.5,2,9\n3,4,7\n' "$clean"
    reads 'Survey,,\n,,\na,b,c\n1.5,2,9\n3,4,7\n' "$clean"
    reads 'Survey, spring, 2024\nBy:,Ann,Bo\n\na,b,c\n1.5,2,9\n3,4,7\n' "$clean"
    reads 'sep=;\na;b;c\n1.5;2;9\n3;4;7\n' "$clean"
    reads '# made today\n# a,b,c\n1.5,2,9\n# the "rest\n3,4,7\n' "$clean"
    reads 'a,b,c\n1.5,2,9\na,b,c\n3,4,7\n' "$clean"
    reads 'Survey\n1.5,2,9\n3,4,7\n' '1.5,2,9 3,4,7'
    same "$(printf 'a,b,c\n1.5,2,9\n3,4,7\n' | gzip | record X)" "$clean"
}

@test "pack: random tables in random dialects read as Python wrote them" {
    "$PYTHON" "$ROOT/tests/oracle/random_tables.py" 60
}

@test "pack: the index of pandas and of R is never a feature, and gives the ids unless it only counts" {
    reads ',a,b\n0,1.5,2\n1,3,4\n' 'a,b 1.5,2 3,4'
    reads ',a,b\n0,1.5,2\n1,3,4\n' 'id,a,b 0,1.5,2 1,3,4' --first-id 0
    reads ',a,b\n7,1.5,2\n0,3,4\n' 'id,a,b 7,1.5,2 0,3,4'
    reads '"","a","b"\n"x",1.5,2\n"y",3,4\n' 'id,a,b x,1.5,2 y,3,4'
    reads '"a" "b"\n"1" 1.5 2\n"2" 3 4\n' 'a,b 1.5,2 3,4'
    reads ',0,1\n0,1.5,2\n1,3,4\n' '0,1 1.5,2 3,4'
    reads ',Unnamed: 0,id,a\n0,0,x,5\n1,1,y,6\n' 'id,a x,5 y,6'
    reads ',a,b\n0,1.5,2\n0,3,4\n' 'a,b 1.5,2 3,4'
}

@test "pack: a doubtful first row gets a notice, and --header settles it" {
    lines t.csv 0,1,2,3,4,5 9,3,1,4,1,5 2,6,5,3,5,8
    notices "taken for a header" "pack t.csv"
    same "$(pack t.csv --header no | unpack X --format mtx | sed -n 2p)" "3 6"
    lines t.csv 0,1,2 9,3,1 2,6,5
    notices "taken for data" "pack t.csv"
    same "$(pack t.csv --header yes | unpack X --format mtx | sed -n 2p)" "2 3"
    notices "taken for a header" "printf 'n/a,n/a,3\n4,5,6\n' | pack"
    reads '0,1,2\n3,4,5\n' '0,1,2 3,4,5'
    reads 'name,2019,2020,2021\nx,5,1,7\ny,2,8,3\n' 'id,2019,2020,2021 x,5,1,7 y,2,8,3' --id-column 1
    reads 'colour,size\nred,big\nred,small\n' 'colour=red,size=big,size=small 1,1,0 1,0,1'
    reads '1.5,ID\n2.5,OR\n3.5,OR\n' '1,2=ID,2=OR 1.5,1,0 2.5,0,1 3.5,0,1'
}

@test "pack: a stray word or a ragged row is an error with its place" {
    refuses 'a,b\n1,2\n\n3,oops\n5,6\n' "bad.txt: line 4, column 2 (b): 'oops'"
    refuses '1,oops,3\n4,5,6\n7,8,9\n' "line 1, column 2: 'oops'"
    refuses 'a,b\nkg,m\n1,2\n3,4\n' "line 2, column 1 (a): 'kg'"
    refuses '1,2\n3,inf\n' "'inf' is not a finite number"
    refuses '1,2\n3,1e999\n' "'1e999' is not a finite number"
    refuses '1,2,3\n4,5\n6,7,8\n' "line 2: there are 2 cells, but the other rows have 3"
    refuses '1,2\n3,4,5\n6,7,8\n' "line 1: there are 2 cells"
    refuses '1,2\n3,4\n5,6,7\n' "line 3: there are 3 cells"
    refuses 'a,b\n1,2\n"3,4\n5,6\n' "line 3: a quote is never closed"
    refuses '' "bad.txt is empty"
    refuses 'a,b\n' "has a header and no rows"
}

@test "pack: a comma that may group thousands is refused" {
    refuses '1,200\t3\n45\t2\n' "line 1: the comma in '1,200' may be"
    refuses 'a;b\n1.25;3\n4,5;2\n' "line 3 has the number '4,5' with a comma, and line 2"
    refuses '1.200;3\n45;2\n' "line 1: the point in '1.200' may be"
    reads '1,200;3\n45;2\n' '1.2,3 45,2'
}

@test "pack: missing cells get the median, or a category of their own" {
    lines t.csv a,b,c,d 1,NA,red, 2,10,, '?,20,blue,' 9,NaN,red, nan,,NA,
    same "$(record X t.csv)" 'a,b,c=,c=blue,c=red 1,15,0,0,1 2,10,1,0,0 2,20,0,1,0 9,15,0,0,1 2,15,1,0,0'
    notices "filled 5 missing cells with the column's median: columns a, b" "pack t.csv"
    notices "gave 2 missing cells a category of their own: column c" "pack t.csv"
    notices "left out 1 column with every cell missing: column d" "pack t.csv"
}

@test "pack: columns are chosen by name or by number" {
    lines t.csv 'a,B,"c,d",e,f' 1,2,3,4,5 6,7,8,9,10
    same "$(record X t.csv --ignore a,b --ignore c,d)" 'e,f 4,5 9,10'
    same "$(record X t.csv --ignore 1-3 --categorical last)" 'e,f=5,f=10 4,1,0 9,0,1'
    same "$(record y t.csv --id-column 1 --label-column f)" 'id,label 1,5 6,10'
    fails "has no column 'g'" "pack t.csv --ignore g"
    fails "has no column '6'" "pack t.csv --label-column 6"
    fails "no column is left" "pack t.csv --ignore 1-5"
    fails "already holds the ids" "pack t.csv --id-column a --label-column 1"
    refuses 'a,a\n1,2\n' "2 columns named 'a'" "--ignore a"
}

@test "pack: an id or label column never becomes a feature unnoticed" {
    lines t.csv ID,x,Label a,1.5,cat b,2.5,
    same "$(record X t.csv) / $(record y t.csv)" 'id,x a,1.5 b,2.5 / id,label a,cat b,'
    lines known.csv b,dog
    same "$(record X t.csv --labels known.csv) / $(record y t.csv --labels known.csv)" \
        'id,x a,1.5 b,2.5 / id,label a, b,dog'
    seq 40 | awk '{ print $1 "," sin($1) "," cos($1) "," $1 % 3 }' >t.csv
    notices "column 1 holds only serial numbers" "pack t.csv"
    notices "--label-column 4" "pack t.csv"
    quiet t.csv --id-column 1 --label-column 4
    lines t.csv x,patient_id,target,z 1.5,5,0,2.5 2.5,3,1,1.5
    notices "--id-column patient_id" "pack t.csv"
    notices "--label-column target" "pack t.csv"
    paste -d, "$SAMPLE/digits.csv" <(cut -d, -f2 "$SAMPLE/truth.csv") | tail -n +2 >t.csv
    notices "feature 65 matches the labels" "pack t.csv --labels $SAMPLE/known.csv"
    quiet "$SAMPLE/digits.csv" --labels "$SAMPLE/known.csv" --truth "$SAMPLE/truth.csv"
}

@test "pack: text is UTF-8 unless --encoding names another" {
    refuses 'a\n1\ncaf\xe9\n' "line 3 is not UTF-8 text; name its encoding, as in --encoding"
    reads 'caf\xe9,b\n1,2\n' 'café,b 1,2' --encoding latin1
    printf 'é\tb\n1\t2\n' | iconv -f UTF-8 -t UTF-16 >t.tsv
    fails "--encoding UTF-16" "pack t.tsv"
    same "$(record X t.tsv --encoding UTF-16)" 'é,b 1,2'
    fails "--encoding klingon is unknown" "pack t.tsv --encoding klingon"
    refuses '1,2\n3,\0\n' "line 2 holds a NUL byte"
    refuses 'BZh91AY&SY\xff' "bzcat"
}

@test "pack: ARFF, dense and sparse" {
    lines t.arff '% a comment' "@RELATION 'a b'" "@attribute 'x 1' REAL" '@attribute n {1, 2}' \
        "@attribute class{'it\\'s', \"b, c\"}" '@data' "1.5, 2, 'it\\'s' % why" '?,1,?' '{2 "b, c"}' '{0 4, 1 2}'
    same "$(record X t.arff --label-column class)" 'x 1,n=1,n=2 1.5,0,1 1.5,1,0 0,1,0 4,0,1'
    same "$(record y t.arff --label-column class)" "id,label 1,it's 2, 3,\"b, c\" 4,it's"
    (echo 'My data' && cat t.arff) >titled.arff
    fails "line 1: expected @attribute or @data" "pack titled.arff"
    refuses '@relation r\n@attribute a real\n@data\n1,2\n' "line 4: there are 2 values for 1 attributes"
    refuses '@relation r\n@attribute a real\n@data\n{1 2}\n' "line 4: '1' is not the number of an attribute"
    refuses '@relation r\n@attribute a relational\n' "line 2: an attribute's type"
    refuses '@relation r\n@attribute a real\n' "no @data"
}

@test "pack: files stack, with one set of medians and categories" {
    lines a.csv x,c 1,red ,red
    lines b.tsv $'x\tc' $'5\tblue'
    same "$(record X a.csv b.tsv)" 'x,c=blue,c=red 1,0,1 3,0,1 5,1,0'
    lines c.csv c,x red,1
    fails "c.csv: column 1 is 'c', but 'x' in an earlier file" "pack a.csv c.csv"
    lines n.csv 1,0.5 0,3
    fails "cannot be stacked" "pack n.csv $SAMPLE/digits.csv"
    pack n.csv | unpack X --format npy >n.npy
    lines s.svm '7 1:4'
    lines zero.svm '8 0:1 2:2'
    same "$(record X n.npy n.csv s.svm)" '1,0.5 0,3 1,0.5 0,3 4,0'
    same "$(record y n.npy s.svm)" 'id,label 1, 2, 3,7'
    same "$(record X s.svm zero.svm)" '0,4,0 1,0,2'
    pack n.csv -o n.seep
    fails "n.seep is a stream" "pack n.seep n.csv"
}

@test "pack: --transpose turns a table with its names" {
    reads '1,2,3\n4,5,7\n' '1,4 2,5 3,7' --transpose
    reads 'Counts\n,c1,c2\ng1,1,2\n"g;2",3,4\n' 'id,g1,"g;2" c1,1,3 c2,2,4' --transpose
    reads 'id;a;b\nx;1,5;2\nlabel;cat;\n' 'id,x a,1.5 b,2' --transpose
    reads '1\n2\n' '1,2' --transpose
}

@test "pack: the rules for columns hold in an array too" {
    "$PYTHON" -c "import numpy as np; np.save('a.npy', np.float32([[7, .1, 1], [8, np.nan, np.nan], [9, .1, 2]]))
np.save('inf.npy', [[1, 2], [3, np.inf]])"
    same "$(record X a.npy --id-column 1 --label-column 3)" 'id,1 7,0.1 8,0.1 9,0.1'
    same "$(record y a.npy --id-column 1 --label-column 3)" 'id,label 7,1 8, 9,2'
    fails "row 2, column 2 is infinite" "pack inf.npy"
    refuses '1 1:2\n' "only in a table or a dense matrix" "--ignore 1"
}

@test "pack: --like replays the roles, fills and categories" {
    lines old.csv who,x,note,c,kind a,1,n1,red,cat b,5,n2,blue, c,9,n3,red,dog
    pack old.csv --id-column who --ignore note --label-column kind -o old.seep
    reads 'who,x,note,c,kind\nz,,n9,red,\n' 'id,x,c=blue,c=red z,5,0,1' --like old.seep
    reads 'x,c\nNA,blue\n' 'x,c=blue,c=red 5,1,0' --like old.seep
    reads 'id,X,c,\nq,2,green,\n' 'id,x,c=blue,c=red q,2,0,0' --like old.seep
    reads 'z,2,n9,red\n' 'id,x,c=blue,c=red z,2,0,1' --like old.seep
    notices "a category new to --like" "printf 'x,c\n2,green\n' | pack --like old.seep"
    reads 'c,x\nred,1\n' 'x,c=blue,c=red 1,0,1' --like old.seep
    refuses 'x\n1\n' "the column 'c' is missing" "--like old.seep"
    refuses 'x,c,z\n1,red,2\n' "'z', is one too many" "--like old.seep"
    refuses '1,2,3\n' "there are 3 where 2 are expected" "--like old.seep"
    refuses 'x,c\nbig,red\n' "'big' is not a finite number" "--like old.seep"
}

@test "pack: --like holds sparse rows and images to the saved shape" {
    printf '1 0:1 3:2\n' | pack -o old.seep
    reads '1 1:5\n' '0,5,0,0' --like old.seep
    refuses '1 9:5\n' "there are 10 where 4 are expected" "--like old.seep"
    pack "$SAMPLE/textures" --resize 6x4 -o old.seep
    pack "$SAMPLE/textures" --like old.seep | agree --record image - old.seep
    pack "$SAMPLE/textures" --resize 6x4 --folder-labels | knn -k 3 | harmonic >run.seep
    fails "the saved run's were 6x4" "pack $SAMPLE/textures --like run.seep --resize 5x5 | extend run.seep"
}

@test "pack: options that do not apply are refused" {
    lines t.csv 1,2
    pack t.csv -o t.seep
    misused "--ignore applies to files of features, not to a stream" "pack t.seep --ignore 1"
    misused "only one of the files" "pack --labels - <t.csv"
    misused "cannot be used together" "pack t.csv --ids t.csv --id-column 1"
    misused "--resize" "pack t.csv --resize big"
    fails "no images for --resize" "pack t.csv --resize 2x2"
    fails "no folder of images" "pack t.csv --folder-labels"
    fails "':X' chooses nothing" "pack t.csv:X"
    fails "absent.csv: No such file" "pack absent.csv"
}

@test "pack: a failed run leaves the old output whole" {
    lines t.csv 1,2
    pack t.csv -o t.seep
    cp t.seep before.seep
    fails "is not in the data" "echo 9,cat | pack t.seep --labels - -o t.seep"
    cmp t.seep before.seep
    fails "unpack: " "echo 9,cat | pack t.seep --labels - | unpack X"
    fails "cut short" "gzip <t.csv | head -c 20 | pack"
}

@test "pack: input past a limit is refused in little memory" {
    needs_plain_build
    head -c 20000000 /dev/zero | tr '\0' 1 | gzip -1 >ones.gz
    head -c 20000000 /dev/zero | gzip >zeros.gz
    fails "would inflate" "ulimit -v 1048576; while cat zeros.gz; do :; done | pack"
    fails "a cell is longer than the limit" "ulimit -v 1048576; pack ones.gz"
    fails "more columns than the limit" "ulimit -v 1048576; yes 1, | tr -d '\n' | head -c 5000000 | pack"
    { seq 20000 | sed 's/.*/@attribute a& real/' && echo @data && seq 100000 | sed 's/.*/{}/'; } >wide.arff
    fails "the table needs" "ulimit -v 1048576; pack wide.arff"
    fails "more categories than the limit" "seq 20000 | pack --categorical 1"
    fails "more classes than the limit" "seq 100001 | sed 's/^/1,/' | pack --label-column 2"
}

@test "pack: the public tables read as NumPy and SciPy read them" {
    needs_data formats/uci
    "$PYTHON" "$ROOT/tests/oracle/public_tables.py" "$SEEP_DATA"
}

@test "pack: a blank corner of wide rows is not taken for labels, and a last column of classes is" {
    "$PYTHON" - <<'END'
import numpy as np
random = np.random.default_rng(0)
pixels = random.integers(256, size=(300, 100))
pixels[:, -2:] *= random.random((300, 2)) < 0.04
np.save("pixels", pixels)
np.save("classes", np.c_[pixels, random.integers(10, size=300)])
END
    same "$(pack pixels.npy 2>&1 >/dev/null)" ""
    notices "column 101 is a feature, but looks like labels" "pack classes.npy"
}
