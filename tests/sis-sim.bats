load helpers
load coding

@test "the toy problem gives the known harmonic scores" {
    toy >toy.csv
    printf 'id,label\n4,A\n5,B\n' >known.csv
    local expected=(0.240747 0.533043 0.806052 1 0 0.118489 0.229088 0.307753) scores row
    pack toy.csv --labels known.csv | sis-sim --exact -k 7 | harmonic | unpack --scores >scores.csv
    mapfile -t scores < <(tail -n +2 scores.csv | cut -d , -f 5)
    for row in "${!expected[@]}"; do
        near "${scores[row]}" "${expected[row]}" 2e-5
    done
}

@test "the lasso agrees with Lawson and Hanson's method on 1.5 D neighbours" {
    cloud 60 12 >rows.csv
    pack rows.csv | sis-sim | matches_oracle 1e-8 lasso rows.csv 18 0.1
}

@test "a lasso that uses nearly every row agrees too" {
    cloud 60 50 >rows.csv
    pack rows.csv | sis-sim --penalty 0.0005 | matches_oracle 1e-7 lasso rows.csv 59 0.0005
}

@test "--exact agrees with HiGHS" {
    cloud 50 10 >rows.csv
    pack rows.csv | sis-sim --exact --neighbourhood 3 | matches_oracle 1e-7 exact rows.csv 30
}

@test "--exact copes with dependent equations" {
    cloud 40 6 | awk -F , -v OFS=, '{ print $0, 0, $1, -$2 }' >rows.csv
    pack rows.csv | sis-sim --exact 2>notices | matches_oracle 1e-7 exact rows.csv 14
    [ ! -s notices ]
}

@test "--exact projects rows outside their neighbours' span, and counts them" {
    cloud 12 20 >rows.csv
    pack rows.csv | sis-sim --exact 2>notices | matches_oracle 1e-8 exact rows.csv 11
    contains "$(<notices)" "12 rows are outside the span"
    pack rows.csv | sis-sim --exact -k 5 | matches_oracle 1e-8 exact rows.csv 5
    awk -F , '{ for (j = 1; j <= NF; j++) sum[j] += $j; print }
        END { for (j = 1; j <= NF; j++) printf "%.6f%s", sum[j], j < NF ? "," : "\n" }' <(head -n 3 rows.csv) >dependent.csv
    tail -n +4 rows.csv >>dependent.csv
    notices "9 rows are outside the span" "pack dependent.csv | sis-sim --exact"
}

@test "the length of a row does not matter" {
    cloud 30 8 >rows.csv
    awk -F , '{ for (j = 1; j <= NF; j++) printf "%.17g%s", $j * 10 ^ (NR - 15), j < NF ? "," : "\n" }' rows.csv >scaled.csv
    agree --record W <(pack rows.csv | sis-sim) <(pack scaled.csv | sis-sim)
}

@test "a repeated row hangs from its first occurrence, and changes no other edge" {
    cloud 30 8 >rows.csv
    { cat rows.csv && sed -n '3p;3p' rows.csv && echo 0,0,0,0,0,0,0,0; } >more.csv
    for form in --exact --penalty=0.1; do
        pack more.csv | sis-sim "$form" 2>notices | edges >more.tsv
        same "$(awk '$2 > 30' more.tsv)" $'3\t31\t0.5\n3\t32\t0.5'
        same_output "awk '\$2 <= 30' more.tsv" "pack rows.csv | sis-sim \"\$form\" | edges"
        contains "$(<notices)" "2 rows are repeated"
        contains "$(<notices)" "1 row is zero"
    done
}

@test "rows without a positive coefficient get no edge and a notice" {
    printf '1,0,0\n-1,0.1,0\n0,0,1\n' >rows.csv
    same "$(pack rows.csv | sis-sim 2>notices | edges)" ""
    contains "$(<notices)" "3 rows are without a positive coefficient"
}

@test "rows that are all alike or all zero are no trouble" {
    same "$(printf '1,2\n2,4\n3,6\n' | pack - | sis-sim | edges)" $'1\t2\t0.5\n1\t3\t0.5'
    same "$(printf '0,0\n0,0\n' | pack - | sis-sim --exact | edges)" ""
}

@test "sparse rows give the dense rows' graph" {
    sparse_and_dense
    pack sparse.mtx | sis-sim -k 39 | matches_oracle 1e-8 lasso dense.csv 39 0.1
    pack sparse.mtx | sis-sim --exact -k 39 | matches_oracle 1e-7 exact dense.csv 39
}

@test "past the size at which cosines are tabled, the edges are still the same" {
    cloud 5200 6 | tr -d - >rows.csv
    pack rows.csv -o rows.seep
    splits_alike rows.seep sis-sim --penalty 0.01
    # Rows in a subspace of their own leave the first rows' neighbours as they were.
    { head -n 100 rows.csv | sed 's/$/,0,0,0,0,0,0/' && sed 's/^/0,0,0,0,0,0,/' rows.csv; } >joined.csv
    head -n 100 rows.csv >few.csv
    pack joined.csv | sis-sim -k 9 | edges | awk '$2 <= 100' | "$PYTHON" -m coding lasso few.csv 9 0.1 >gap
    holds "$(<gap) < 1e-8"
}

@test "threads and shards change no bit" {
    { cloud 200 12 && cloud 5 12; } | pack - -o rows.seep
    splits_alike rows.seep sis-sim
    splits_alike rows.seep sis-sim --exact
}

@test "the digits are labelled well" {
    holds "$(digits | sis-sim | harmonic --class-mass | accuracy) > 88"
}

@test "the history holds only the options in effect" {
    toy | pack - -o toy.seep
    contains "$(sis-sim --exact -k 5 toy.seep | describe)" "sis-sim --exact --neighbours 5"
}

@test "bad options and input are refused" {
    toy | pack - -o toy.seep
    misused "--penalty" "sis-sim --exact --penalty 0.1 toy.seep"
    misused "--penalty" "sis-sim --penalty 0 toy.seep"
    misused "--neighbourhood" "sis-sim -k 3 --neighbourhood 2 toy.seep"
    fails "row 3 has values too large" "printf '1,2\n1,2\n1e200,1\n' | pack - | sis-sim"
    fails "at least 2 rows" "echo 1,2,3 | pack - | sis-sim"
}
