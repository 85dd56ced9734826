# Single-cell files through pack, normalize-cells, label and extend.
load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    "$PYTHON" -m cells
}

setup() {
    common_setup
    ln -s "$BATS_FILE_TMPDIR"/* .
}

# holds_x NAME [TOLERANCE]: the stream on stdin has the X of NAME.want.
holds_x() {
    unpack X --format npy | pack -o got.seep
    unpack X "$1.want" --format npy | pack -o want.seep
    agree --record X --tolerance "${2:-0}" got.seep want.seep
}

given() {
    pack csr.h5ad "$@" | unpack y | head -n 4 | tr '\n' ' '
}

@test "every layout gives the same cells, genes and counts" {
    for file in csr.h5ad csc.h5ad dense.h5ad unsorted.h5ad v2.h5 v3.h5 genomes.h5:mm10 v2 v2/hg19 v3/; do
        pack "$file" -o out.seep
        holds_x counts <out.seep
        same "$(unpack id out.seep | tail -n 1)" AAC239-1
        same "$(unpack columns out.seep | tail -n 1)" g449
        contains "$(describe out.seep)" "240 x 450 uint16"
    done
    cp -rL v2/hg19 commas
    tr '\t' , <v2/hg19/genes.tsv >commas/genes.tsv
    same "$(pack commas | unpack columns | tail -n 1)" g449
    gzip <csr.h5ad | pack | holds_x counts
    notices "left out 1 other" "pack v3"
}

@test "a colon chooses a layer, an embedding, raw or a graph" {
    pack csr.h5ad:layers/logged | holds_x logged
    pack csr.h5ad:obsm/X_pca | holds_x pca
    pack csr.h5ad:raw | holds_x raw
    contains "$(pack csr.h5ad:raw | unpack columns | tr '\n' ' ')" "a b a-2 a-1 a-3"
    contains "$(pack csr.h5ad --graph csr.h5ad:obsp/ring | describe)" "240 edges"
    fails "name one of: X, raw, layers/cpm" "pack csr.h5ad:counts"
    fails "name one of: hg19, mm10" "pack genomes.h5"
}

@test "columns of obs are labels and ids, and missing values are unlabelled" {
    for column in type nullable old; do
        same "$(given --label-column $column)" "id,label AAC0-1,B cell AAC1-1,\"T, naive\" AAC2-1,'=NK "
    done
    for column in type nullable old number real; do
        same "$(pack csr.h5ad --label-column $column | unpack y | grep -c 'AAC.*,.')" 9
    done
    contains "$(given --label-column number)" "AAC1-1,1152921504606846977 "
    contains "$(given --label-column flag --id-column serial)" "1000,True 1001,False"
    same_output "pack reversed.h5ad --labels csr.h5ad:obs/type | unpack y | sort" \
        "pack csr.h5ad --label-column type | unpack y | sort"
    fails "obs has no column 'kind'; it has flag" "pack csr.h5ad --label-column kind"
    fails "obs_names_make_unique" "pack twins.h5ad"
}

@test "several files share their genes, and repeated barcodes are numbered" {
    pack v3.h5 half.h5ad -o out.seep
    holds_x stacked <out.seep
    same "$(unpack id out.seep | tail -n 1)" AAC239-1_2
    fails "single-cell file" "pack $SAMPLE/digits.csv v3.h5"
    fails "single-cell file" "pack v3.h5 $SAMPLE/digits.csv"
}

@test "--like matches genes by name or id, and refuses when common ones are missing" {
    pack csr.h5ad -o like.seep
    pack --like like.seep shuffled.h5ad | holds_x counts
    notices "such as 'g7', and are taken as 0" "pack --like like.seep shuffled.h5ad"
    fails "250 of the 450 genes" "pack --like like.seep half.h5ad"
    fails "embedding" "pack --like like.seep csr.h5ad:obsm/X_pca"
    fails "came from a single-cell file" "pack --like like.seep $SAMPLE/digits.csv"
    pack by-id.h5ad -o like.seep
    pack --like like.seep v3 | holds_x counts
}

@test "damage and unknown filters are named, and no other file is opened" {
    fails "X: it is compressed with the filter 32000 (lzf)" "HDF5_PLUGIN_PATH=. pack lzf.h5ad"
    head -c 50000 csr.h5ad >cut.h5ad
    fails "cut.h5ad: cut short" "pack cut.h5ad"
    fails "cut short" "pack <cut.h5ad"
    fails "link to another file" "pack link.h5ad"
    fails "stored in another file" "pack external.h5ad"
    fails "stored in another file" "pack virtual.h5ad"
    fails "entry 6 lies outside" "pack outside.h5ad"
    fails "row 240, column 450 is NaN" "pack nan.h5ad"
    fails "there are 3 categories" "pack csr.h5ad --label-column wild"
    cp -rL v3 bad
    head -c 20000 v3/matrix.mtx.gz >bad/matrix.mtx.gz
    fails "matrix.mtx.gz: the gzip data is cut short" "pack bad"
    gunzip <v3/matrix.mtx.gz | sed '$d' >bad/matrix.mtx
    fails "cut short after" "pack bad"
    echo AAC >bad/barcodes.tsv
    fails "is 451 x 240" "pack bad"
}

@test "a lying shape is refused in 1 GiB" {
    needs_plain_build
    fails "claims 1000000000 rows" "ulimit -v 1048576; pack lie-shape.h5ad"
    for file in lie-dense.h5ad lie-data.h5ad lie-names.h5ad; do
        fails "past the limit" "ulimit -v 1048576; pack $file"
    done
}

@test "normalize-cells follows its formula, and logs nothing twice" {
    for file in csr.h5ad csr.h5ad:layers/{logged,cpm,shares}; do
        pack "$file" | normalize-cells --genes 100 | holds_x prepared 1e-5
    done
    pack csr.h5ad | normalize-cells | holds_x prepared-all 1e-5
    pack csr.h5ad:layers/scaled | normalize-cells | holds_x scaled
    notices "as scaled values" "pack csr.h5ad:layers/uncentred | normalize-cells"
    pack csr.h5ad | normalize-cells --to genes | holds_x counts
    contains "$(pack csr.h5ad | normalize-cells --genes 100 | describe)" "240 x 100 float32, sparse"
    fails "cannot be negative" "pack csr.h5ad:layers/scaled | normalize-cells --values counts"
    same_output "pack csr.h5ad | SEEP_THREADS=1 normalize-cells" "pack csr.h5ad | SEEP_THREADS=3 normalize-cells"
}

@test "label takes cells in any state, and extend repeats the preparation" {
    for file in csr.h5ad:{obsm/X_pca,layers/scaled,X}; do
        label "$file" --label-column type --truth csr.h5ad:obs/truth --save run.seep -o labelled.csv
        holds "$(accuracy <run.seep) > 98"
    done
    same_output "pack --like run.seep shuffled.h5ad | extend run.seep | unpack | cut -d , -f 1,2" \
        "cut -d , -f 1,2 labelled.csv"
    fails "began with counts, and the new rows hold logarithms" \
        "pack --like run.seep csr.h5ad:layers/logged | extend run.seep"
    fails "the columns differ" "pack reversed.h5ad | extend run.seep"
}
