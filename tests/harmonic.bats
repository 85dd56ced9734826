#!/usr/bin/env bats

load helpers

# a - b - c - d with weights 1, 1 and 2, and apart from them e - f.
chain() {
    printf 'a\tb\t1\nb\tc\t1\nc\td\t2\ne\tf\t1\n' >edges.tsv
    printf 'id,label\na,left\nd,right\n' >known.csv
    pack --graph edges.tsv --labels known.csv
}

oracle() {
    "$PYTHON" -m propagation "$1"
}

@test "a chain divides as resistors do" {
    chain | harmonic | unpack --scores >out.csv
    near "$(awk -F, '$1 == "b" { print $5 }' out.csv)" 0.6 1e-12
    near "$(awk -F, '$1 == "c" { print $5 }' out.csv)" 0.2 1e-12
    same "$(cut -d, -f2 out.csv | sed -n 2,5p | xargs)" "left left right right"
}

@test "a component without a label is unreached, and counted" {
    chain >chain.seep
    notices "2 rows are unreached" "harmonic chain.seep"
    same "$(harmonic chain.seep | unpack | tail -n 1)" "f,,0,unreached"
}

@test "a weight of zero is no edge" {
    printf 'a\tb\t1\nb\tc\t0\n' >edges.tsv
    printf 'id,label\na,x\n' >known.csv
    same "$(pack --graph edges.tsv --labels known.csv | harmonic | unpack | cut -d, -f4 | xargs)" \
        "source given inferred unreached"
}

@test "both solvers agree with SciPy to 1e-9" {
    oracle harmonic
}

@test "--class-mass agrees with its formula" {
    oracle class_mass
}

@test "trials that share an elimination agree with SciPy" {
    oracle many_trials
}

@test "weights that span hundreds of orders of magnitude give the exact answer or a refusal" {
    oracle wide_weights
}

@test "a cluster on faint edges takes the mean of their ends" {
    oracle weak_bridges
}

@test "the number of threads changes no bit" {
    oracle same_on_any_threads
}

@test "the confidence falls with distance from the labels" {
    oracle confidence_falls
}

@test "the surer half of the digits has under a third of the errors" {
    digits | knn -k 10 | reweight --kernel local | holdout --per-class 5 --trials 5 | harmonic | unpack >out.csv
    awk -F, 'NR == FNR { truth[$1] = $2; next } $5 == "inferred" { print $4, $3 != truth[$2] }' "$SAMPLE/truth.csv" out.csv |
        sort -gr >ranked
    all=$(grep -c ' 1$' ranked)
    holds "$all > 0 && $(awk -v half=$(($(wc -l <ranked) / 2)) 'NR <= half { n += $2 } END { print n }' ranked) < $all / 6"
}

@test "the truth changes no prediction" {
    digits | knn -k 5 >graph.seep
    sed 's/,[0-9]$/,7/' "$SAMPLE/truth.csv" >wrong.csv
    same_output 'pack graph.seep --truth wrong.csv | harmonic | unpack' 'harmonic graph.seep | unpack'
}

@test "one class, or a label on every row, is no error" {
    printf 'a\tb\n' >edges.tsv
    printf 'id,label\na,x\n' >one.csv
    printf 'id,label\na,x\nb,y\n' >all.csv
    for command in harmonic "harmonic --solver cg" "harmonic --class-mass" "poisson --blend 1" lgc; do
        notices "only one class" "pack --graph edges.tsv --labels one.csv | $command"
        same "$(pack --graph edges.tsv --labels one.csv | $command | unpack | cut -d, -f2 | xargs)" "label x x"
        same "$(pack --graph edges.tsv --labels all.csv | $command | unpack | tail -n 2 | xargs)" "a,x,1,given b,y,1,given"
    done
}

@test "a negative weight names reweight" {
    digits | knn -k 3 --metric euclidean >graph.seep
    fails "reweight" "harmonic graph.seep"
}

@test "no labels is an error" {
    "$PYTHON" -c 'import propagation as p, seepstream as s; s.write("none.seep", y=s.labels([None] * 3), W=p.path(3))'
    fails "y has no labels" "harmonic none.seep"
}

@test "scores that settle a little off are found again by elimination" {
    needs_data usps_9298.mat
    pack --transpose "$SEEP_DATA"/usps_9298.mat:{train,test}data | subset --per-class 100 | normalize | bmatch -b 7 |
        reweight --kernel gaussian --sigma 0.1 | holdout --fraction 0.2 --trials 10 >faint.seep
    holds "$(harmonic faint.seep | accuracy) > 80"
}
