load helpers
load coding

@test "lns on the toy problem gives A2 = 0.1974 A1 + 0.8026 B2" {
    toy | sed -n '1p;2p;6p' >three.csv
    # A1 lies beyond A2 as B2 sees it, so B2 is coded by A2 alone and the edge is (0.8026 + 1) / 2.
    near "$(pack three.csv | code-graph --model lns -k 2 | weight 2 3)" 0.9013 1e-4
}

@test "l1 agrees with HiGHS" {
    cloud 30 20 >rows.csv
    pack rows.csv | code-graph --model l1 | matches_oracle 1e-7 l1 rows.csv 29
}

@test "spg agrees with Lawson and Hanson's method" {
    cloud 60 20 >rows.csv
    pack rows.csv | code-graph --model spg | matches_oracle 1e-7 spg rows.csv 59 0.001
    pack rows.csv | code-graph --model spg -k 8 --penalty 0.05 | matches_oracle 1e-7 spg rows.csv 8 0.05
}

@test "lns agrees with SLSQP" {
    cloud 40 15 >rows.csv
    pack rows.csv | code-graph --model lns | matches_oracle 1e-5 lns rows.csv 10
}

@test "lns spreads the weight evenly when many combinations fit" {
    printf '0,0\n1,0\n-1,0\n0,1\n0,-1\n' | pack - | code-graph --model lns -k 4 | edges >edges.tsv
    awk '$1 == 1 { if (NR > 1 && ($3 - last) ^ 2 > 1e-12) exit 1; last = $3; count++ } END { exit count != 4 }' edges.tsv
}

@test "lrr agrees with a primal-dual method, on tall and wide data" {
    cloud 20 6 >tall.csv
    pack tall.csv | code-graph --model lrr --lambda 0.5 | matches_oracle 1e-5 lrr tall.csv 0 0.5
    cloud 12 20 >wide.csv
    pack wide.csv | code-graph --model lrr --lambda 1.2 | matches_oracle 1e-5 lrr wide.csv 0 1.2
}

@test "lrr does not join independent subspaces" {
    cloud 20 3 | awk '{ print NR <= 10 ? $0 ",0,0,0" : "0,0,0," $0 }' | pack - | code-graph --model lrr | edges >edges.tsv
    same "$(wc -l <edges.tsv) $(awk '$1 <= 10 && $2 > 10' edges.tsv)" "90 "
}

@test "nnlrs agrees with a primal-dual method" {
    cloud 20 6 >rows.csv
    pack rows.csv | code-graph --model nnlrs | matches_oracle 5e-4 nnlrs rows.csv 0 2.4 0.2
}

@test "a lambda that leaves rows without edges gets a notice" {
    cloud 8 20 | pack - -o wide.seep
    notices "8 rows have no edges" "code-graph --model lrr --lambda 1000 wide.seep"
    notices "8 rows have no edges" "code-graph --model nnlrs --lambda 0.0001 wide.seep"
}

@test "sparse rows give the dense rows' graph" {
    sparse_and_dense
    for model in l1 spg lns lrr nnlrs; do
        agree --record W <(pack sparse.mtx | code-graph --model $model) \
            <(pack dense.csv | code-graph --model $model)
    done
}

@test "a zero row and a repeated one are no trouble" {
    { cloud 15 4 && cloud 1 4 && echo 0,0,0,0; } | pack - -o rows.seep
    for model in l1 spg lrr nnlrs; do
        code-graph --model $model rows.seep | edges >edges.tsv
        same "$model $(awk '$2 == 17' edges.tsv)" "$model "
        grep -q $'^1\t16\t' edges.tsv
    done
    same "$(code-graph --model lns rows.seep | weight 1 16)" 0.5
}

@test "threads and shards change no bit" {
    cloud 220 10 | pack - -o rows.seep
    for model in l1 spg lns; do
        splits_alike rows.seep code-graph --model $model
    done
    same_output 'SEEP_THREADS=1 code-graph --model lrr rows.seep' 'SEEP_THREADS=3 code-graph --model lrr rows.seep'
}

@test "too many rows for lrr are refused at once" {
    cloud 3000 2 | pack - -o rows.seep
    fails "spg and lns are sparse" "SEEP_MEMORY=100000000 code-graph --model lrr rows.seep"
}

@test "options of another model are refused" {
    toy | pack - -o toy.seep
    misused "give --model" "code-graph toy.seep"
    misused "applies only to --model spg" "code-graph --model l1 --penalty 0.1 toy.seep"
    misused "applies only to --model l1" "code-graph --model lrr -k 3 toy.seep"
    misused "applies only to --model l1" "code-graph --model nnlrs --shard 1/2 toy.seep"
    misused "applies only to --model nnlrs" "code-graph --model lrr --beta 1 toy.seep"
}
