#!/usr/bin/env bats

load helpers

@test "half a unit flows down a chain, about a mean of zero" {
    printf 'a\tb\nb\tc\nc\td\n' >edges.tsv
    printf 'id,label\na,left\nd,right\n' >known.csv
    pack --graph edges.tsv --labels known.csv | poisson | unpack --scores >out.csv
    same "$(awk -F, 'NR > 1 { printf "%.9f\n", $5 }' out.csv | xargs)" "0.750000000 0.250000000 -0.250000000 -0.750000000"
}

@test "a class wins only in components where it has a label" {
    printf 'p\tq\nq\tr\ns\tt\nu\tv\n' >edges.tsv
    printf 'id,label\np,b\nr,c\ns,c\nu,a\n' >known.csv
    pack --graph edges.tsv --labels known.csv | poisson | unpack | cut -d, -f1,2 >out.csv
    grep -qx 'q,[bc]' out.csv
    same "$(tail -n 4 out.csv | xargs)" "s,c t,c u,a v,a"
}

@test "a given label stands against its neighbours" {
    printf 'a\tb\t9\nb\tc\t9\nc\td\t9\na\tc\t9\nb\td\t9\nd\te\t0.01\ne\tf\t1\n' >edges.tsv
    printf 'id,label\na,x\nb,y\nc,x\nd,x\nf,y\n' >known.csv
    for command in poisson "poisson --blend 1" lgc; do
        same "$(pack --graph edges.tsv --labels known.csv | $command | unpack | grep ^b)" "b,y,1,given"
    done
}

@test "both solvers agree with SciPy to 1e-9" {
    "$PYTHON" -m propagation poisson
}

@test "--blend and --leak agree with their formulas" {
    "$PYTHON" -m propagation blend
}

@test "--calibrate agrees with its formula" {
    "$PYTHON" -m propagation calibrate
}

@test "--calibrate gains most of what the best threshold would" {
    "$PYTHON" -m propagation calibrate_against_truth
}

@test "--calibrate keeps a rare class to its size, and leaves one label a class alone" {
    "$PYTHON" - <<'END'
import numpy as np
from sklearn.datasets import make_moons
for name, values in zip(("moons", "truth"), make_moons((900, 100), noise=0.12, random_state=3)):
    np.save(name, values)
END
    pack moons.npy --truth truth.npy | knn -k 20 --metric euclidean --connect | reweight --kernel local >graph.seep
    holdout --per-class 5 --trials 10 graph.seep >five.seep
    holds "$(poisson --blend 3 --calibrate five.seep | accuracy) > $(poisson --blend 3 five.seep | accuracy) + 5"
    holdout --per-class 1 --trials 3 graph.seep >one.seep
    same_output 'poisson --calibrate one.seep | unpack --scores' 'poisson one.seep | unpack --scores'
}

@test "--calibrate does no harm on a network with hubs and leaves" {
    "$PYTHON" - <<'END'
import numpy as np, scipy.sparse, seepstream
random, truth = np.random.default_rng(0), np.repeat(np.arange(4), 200)
fame = (random.pareto(2.5, 800) + 1) * np.array([0.6, 1, 1, 1.6])[truth]
chance = np.outer(fame, fame) * np.where(truth[:, None] == truth, 0.02, 0.002)
links = np.triu(random.random(chance.shape) < chance, 1)
seepstream.write("network.seep", W=scipy.sparse.csr_matrix(1.0 * (links | links.T)), truth=seepstream.labels(list(map(str, truth))))
END
    holdout --per-class 3 --trials 10 network.seep >trials.seep
    holds "$(poisson --blend 3 --calibrate trials.seep | accuracy) > $(poisson --blend 3 trials.seep | accuracy) - 1"
}

@test "one label a class is enough, where the harmonic solution falters" {
    digits | knn -k 20 | holdout --per-class 1 --trials 5 >trials.seep
    holds "$(poisson trials.seep | accuracy) > $(harmonic trials.seep | accuracy) + 3"
}

@test "edges that vanish in rounding are refused without --leak" {
    printf 'a\tb\t1\nb\tc\t1e-40\nc\td\t1\n' >edges.tsv
    printf 'id,label\na,x\nd,y\n' >known.csv
    pack --graph edges.tsv --labels known.csv >faint.seep
    fails "40 orders of magnitude" "poisson faint.seep"
    same "$(poisson --leak 1e-4 faint.seep | unpack | cut -d, -f2 | xargs)" "label x x y y"
}
