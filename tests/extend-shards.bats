#!/usr/bin/env bats
# The job that scales out: pack --batch, subset --rows, extend --shard and stitch.

load helpers

# 40,000 rows, so that there are several batches, blocks and members.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    "$PYTHON" - <<'END'
import numpy as np
random = np.random.default_rng(0)
truth = random.integers(3, size=40000)
np.save("rows.npy", (6 * np.eye(3, 16)[truth] + random.normal(size=(40000, 16))).astype("f4"))
np.save("truth.npy", truth)
open("ids.txt", "w").writelines(f"row-{i}\n" for i in range(40000))
open("known.csv", "w").writelines(["id,label\n"] + [f"row-{i},{truth[i]}\n" for i in range(5, 40000, 2500)])
END
    pack rows.npy --ids ids.txt --labels known.csv --batch 7000 -o input
    subset --rows 8500 input | knn -k 5 --connect | reweight --kernel local | pool --learners diffusion:W,ridge:X -o run
    extend run <input >whole
}

setup() {
    common_setup
    ln -s "$BATS_FILE_TMPDIR"/* .
}

# shards N SAVED INPUT: write 1.part to N.part.
shards() {
    for ((i = 1; i <= $1; i++)); do
        SEEP_THREADS=$((1 + i % 2)) extend "$2" --shard "$i/$1" -o "$i.part" <"$3"
    done
}

small_job() {
    printf '%s\n' u,v,label 1,1,a 1.1,1, 1,1.2, 9,9,b 9.1,9, 9,9.2, >small.csv
    pack small.csv --label-column label -o small
    knn -k 2 --metric euclidean small | reweight --kernel binary | harmonic -o small.run
}

@test "the sample has every labelled row, and others from all over, in order" {
    subset --rows 400 input -o sample
    contains "$(describe sample)" "400 x 16"
    same_output 'unpack y sample | grep -v ",$"' 'cat known.csv'
    unpack id sample | sed -n 's/^row-//p' >kept
    sort -n -c kept
    near "$(awk '$1 < 20000' kept | wc -l)" 200 40
    # shellcheck disable=SC2016 # awk's
    same_output 'unpack X sample' 'unpack X input | awk -F, "NR == FNR { kept[\"row-\" \$1]; next } FNR == 1 || \$1 in kept" kept -'
    # shellcheck disable=SC2002 # a pipe is the point
    cat input | subset --rows 400 | agree -t 0 - sample
    subset --rows 50000 input | agree -t 0 - input
    fails "cannot hold the 16 labelled rows" "subset --rows 15 input"
}

@test "shards give the unsharded answers, in order, with the given labels" {
    shards 3 run input
    same_output 'stitch --csv --scores 3.part 1.part 2.part' 'unpack --scores whole'
    same_output 'stitch --csv --min-confidence 0.9 ?.part' 'unpack --min-confidence 0.9 whole'
    stitch ./?.part -o stitched
    for record in id y F novel; do
        same_output "unpack $record stitched" "unpack $record whole"
    done
    same_output 'unpack stitched | grep ,given | cut -d, -f1,2' 'sed 1d known.csv'
    holds "$(pack stitched --truth truth.npy | accuracy) > 99"
}

@test "a row's answer does not depend on the rows beside it" {
    subset --rows 30 input | extend run -o few
    subset --rows 30 whole | agree -t 1e-5 - few
}

@test "rows without ids keep their numbers, and there may be more shards than rows" {
    small_job
    shards 8 small.run small
    same_output 'stitch --csv ?.part' 'extend small.run <small | unpack'
}

@test "with many classes, rows keep their leading scores in a shard too" {
    seq 300 | awk 'BEGIN { print "id,label" } { print "row-" $1 "," $1 }' >many.csv
    pack input --labels many.csv -o many
    subset --rows 600 many | knn -k 5 --connect | pool --learners ridge:X -o many.run
    extend many.run <many >unsharded
    contains "$(describe unsharded)" "the leading"
    shards 2 many.run many
    stitch ./?.part | agree -t 0 --record F - unsharded
}

@test "stitch refuses a shard that is missing, or of other rows or another run" {
    small_job
    shards 3 small.run small
    fails "shard 2/3 is missing" "stitch --csv 1.part 3.part"
    poisson small.run -o other.run
    extend other.run --shard 2/3 -o 2.part <small
    fails "2.part is a foreign shard" "stitch --csv ?.part"
    sed s/9.2/9.3/ small.csv | pack --label-column label | extend small.run --shard 2/3 -o 2.part
    fails "2.part is a foreign shard" "stitch --csv ?.part"
    fails "needs the shards of extend" "knn -k 2 --shard 1/1 small | stitch --csv -"
}

@test "a shard refuses input that is cut short, or damaged in its own rows" {
    head -c -5000 input >short
    fails "cut short" "extend run --shard 1/9 <short"
    pack input --compress never >damaged
    printf 'damage' | dd of=damaged bs=1 seek=$(($(stat -c %s damaged) - 100000)) conv=notrunc status=none
    fails "corrupt" "extend run --shard 9/9 <damaged"
    fails "corrupt" "extend run <damaged"
    fails "corrupt" "subset --rows 20 damaged"
}

# batches_change_nothing ARGUMENT...
batches_change_nothing() {
    pack "$@" --keep-rows never -o plain
    pack "$@" --batch 37 -o batched
    same_output 'describe batched | sed "/^fit/d; /^history/q"' 'describe plain | sed "/^fit/d; /^history/q"'
    for record in $(describe plain | grep -Eo '^(id|y|X|text) '); do
        same_output "unpack $record batched" "unpack $record plain"
    done
}

@test "pack --batch reads arrays as pack does" {
    "$PYTHON" - <<'END'
import numpy as np, scipy.sparse
rows = np.load("rows.npy")[:500]
np.save("big-endian.npy", rows.astype(">f8"))
np.save("bytes.npy", abs(rows * 9).astype("u1"))
np.save("fortran.npy", np.asfortranarray(rows))
scipy.sparse.save_npz("sparse.npz", scipy.sparse.csr_matrix(rows * (rows > 1)))
END
    gzip -k bytes.npy
    batches_change_nothing bytes.npy.gz
    batches_change_nothing bytes.npy fortran.npy big-endian.npy
    batches_change_nothing sparse.npz sparse.npz
    fails "cut short" "head -c -9 bytes.npy | pack --batch 37"
    fails "cut short" "head -c -9 bytes.npy.gz | pack --batch 37"
    fails "more follows" "cat bytes.npy bytes.npy | pack --batch 37"
    fails "not pictures" "pack $SAMPLE/textures --batch 37"
}

@test "and tables and texts" {
    awk 'BEGIN { print "Survey\n"; print "name,size,part,note,label"; for (i = 1; i <= 600; i++)
        printf "n%d,%.2f,%s,\"it says \"\"%d\"\",\nand goes on for a while\",%s\n",
            i, sin(i), (i % 3 ? "disk" : "tape"), i * i, (i % 97 ? "" : i % 2 ? "odd" : "even") }' >notes.csv
    batches_change_nothing notes.csv --id-column name --label-column label --text-column note
    sed 's/$/\r/; 1s/^/\xef\xbb\xbf/' "$SAMPLE/digits.csv" >windows.csv
    batches_change_nothing windows.csv "$SAMPLE/digits.csv" --labels "$SAMPLE/known.csv"
    sed '1d; s/,/ /g' "$SAMPLE/digits.csv" >bare.txt
    batches_change_nothing bare.txt
    awk 'BEGIN { print ",u,v,label"; for (i = 0; i < 400; i++) print i "," sin(i) "," cos(i) "," (i < 390 ? "" : i % 2) }' >pandas.csv
    batches_change_nothing pandas.csv
    fails "may be totals" "(cat pandas.csv; echo Total,1,1,) | pack --batch 37"
    seq -f 'this is the "sentence number %g, of a good many' 400 >lines.txt
    batches_change_nothing lines.txt
    sed '1500s/$/,1,2/' "$SAMPLE/digits.csv" >ragged.csv
    fails "line 1500" "pack ragged.csv --batch 37"
    awk 'BEGIN { print "v,kind"; for (i = 0; i < 400; i++) print sin(i) "," (i >= 390 ? "late" : i % 2 ? "a" : "b") }' >late.csv
    notices "left 10 cells as zeros" "pack late.csv --batch 37"
}
