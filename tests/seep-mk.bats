#!/usr/bin/env bats
# share/seep.mk, make data, and the tiny example.

load helpers

setup() {
    common_setup
    unset SEEP_DATA
    printf '%s\n' 1,0,a 1,0.1,a 1,0.2,a 0,1,b 0.1,1,b 0.2,1,b >rows.csv
    cat >Makefile <<END
set.few = pack rows.csv --label-column 3
inputs.few = rows.csv
step.near = echo built >> log; knn -k \$1
step.known = holdout --per-class \$1
all: out/few/near@2/known@1+harmonic.score out/few/near@2/known@2+lgc.score
	@\$(call summarise,\$^)
include $ROOT/share/seep.mk
END
}

teardown() {
    [ -z "${server:-}" ] || kill "$server"
}

seep_make() {
    make -s SEEP="$SEEP_BUILD/bin/seep" "$@"
}

# Serve the folder www on the loopback interface, at $address.
serve() {
    local port
    exec {output}< <(exec "$PYTHON" -u -m http.server 0 --bind 127.0.0.1 --directory www 2>requests 3>&-)
    server=$!
    read -r _ _ _ _ _ port _ <&"$output"
    address=http://127.0.0.1:$port
    export no_proxy=127.0.0.1
}

# manifest_line NAME CHECKSUM FILE MEMBERS
manifest_line() {
    printf '%s\t%s\t%s\t%s\tsome layout\tsomeone\n' "$1" "${2%% *}" "$address/$3" "$4" >>manifest.tsv
    echo "files.$1 = $1" >>Makefile
}

@test "a graph is built once, and a second run does nothing" {
    same "$(seep_make -j2)" $'few\tnear@2\tknown@1+harmonic\t100.00\t0.00\nfew\tnear@2\tknown@2+lgc\t100.00\t0.00'
    seep_make -q out/few/near@2/known@1+harmonic.score
    seep_make
    same "$(<log)" built
}

@test "a changed definition or input remakes only what stands on it" {
    seep_make
    sed -i 's/^step.known = .*/& --trials 3/' Makefile
    seep_make
    same "$(wc -l <out/few/near@2/known@1+harmonic.score) $(wc -l <log)" "4 1"
    sed -i "s/^step.near = .*/& --metric 'dot'/" Makefile
    seep_make
    seep_make
    same "$(wc -l <log)" 2
    touch -d '1 minute' rows.csv
    seep_make
    same "$(wc -l <log)" 3
}

@test "a killed run leaves no target, and the next one resumes" {
    # The step writes part of a stream and then kills make, which has no chance to tidy up.
    cat >>Makefile <<'END'
step.frail = if [ -e crash ]; then head -c 100; kill -KILL $$PPID $$$$; else cat; fi
END
    touch crash
    run seep_make out/few/near@2.graph out/few/frail.graph
    same "$status" 137
    [ ! -e out/few/frail.graph ]
    rm crash
    seep_make out/few/near@2.graph out/few/frail.graph
    agree out/few.seep out/few/frail.graph
    same "$(<log)" built
}

@test "a failing step leaves no target" {
    run seep_make out/few/near@99+reweight.graph
    same "$status" 2
    [ ! -e out/few/near@99+reweight.graph ]
}

@test "a missing set is named with its source, and the rest runs" {
    cat >>Makefile <<'END'
files.faces = ORL.mat
some: $(patsubst %,out/%/near@2.graph,$(call available,faces few))
END
    run seep_make SEEP_DATA=nowhere some
    same "$status" 0
    contains "$output" "skipping faces: no nowhere/ORL.mat"
    contains "$output" "https://"
    [ -e out/few/near@2.graph ]
}

@test "make data fetches files and folders, verifies them, and does not fetch twice" {
    mkdir -p www top/pictures/a top/other
    echo numbers >www/plain.mat
    echo pixels >top/pictures/a/1.pgm
    tar -czf www/all.tar.gz top
    serve
    manifest_line plain.mat "$(sha256sum www/plain.mat)" plain.mat -
    manifest_line faces "$(cd top/pictures && sha256sum ./a/1.pgm | sha256sum)" all.tar.gz 'pictures/*'
    seep_make data SEEP_DATA='my data' MANIFEST=manifest.tsv
    same "$(cat 'my data/plain.mat' 'my data/faces/a/1.pgm') $(ls -A 'my data')" $'numbers\npixels faces\nplain.mat'
    same "$(seep_make data SEEP_DATA='my data' MANIFEST=manifest.tsv)" $'faces: verified\nplain.mat: verified'
    same "$(grep -c GET requests)" 2

    echo changed >>'my data/faces/a/1.pgm'
    run seep_make data SEEP_DATA='my data' MANIFEST=manifest.tsv
    same "$status" 2
    contains "$output" "my data/faces does not match its checksum"
}

@test "make data keeps nothing wrong, names each trouble, and goes on" {
    mkdir www
    echo numbers >www/plain.mat
    serve
    manifest_line absent.mat 00 absent.mat -
    manifest_line altered.mat 00 plain.mat -
    manifest_line handmade 00 elsewhere manual
    manifest_line plain.mat "$(sha256sum www/plain.mat)" plain.mat -
    run seep_make data SEEP_DATA=data MANIFEST=manifest.tsv
    same "$status $(ls -A data)" "2 plain.mat"
    contains "$output" "absent.mat could not be fetched"
    contains "$output" "altered.mat from $address/plain.mat does not match"
    contains "$output" "handmade must be prepared from"
}

# compare SCORE...: a Makefile whose comparison `all` has those scores, of three digits.
compare() {
    cat >Makefile <<END
set.d = pack $SAMPLE/digits.csv --labels $SAMPLE/truth.csv | subset --classes 1,8,9 --per-class 30
step.near = knn -k \$1 --connect
step.known = holdout --per-class \$1 --trials \$2 \$(if \$3,--seed \$3)
step.percent = holdout --trials 2 --fraction=\$1e-2
step.whole = holdout --per-class \$1 | lgc
step.fewer = subset --per-class 20 --seed \$1
compare.all = \$(patsubst %,out/d/%.score,$*)
include $ROOT/share/seep.mk
END
}

@test "results and paired differences agree with SciPy, for any number of trials" {
    compare near@3/known@{1@2,2@3,3@4,4@5,5@40}+{harmonic,poisson} near@9/known@5@31+lgc
    seep_make out/all.tsv out/all-paired.tsv
    same "$("$PYTHON" "$ROOT/tests/oracle/paired.py" out all)" "11 7"
}

@test "the budget and the learner have columns of their own, wherever the holdout stands" {
    compare near@3/reweight+percent@10+poisson+balance near@3/whole@2 known@4@1+near@3/lgc
    seep_make out/all.tsv
    same "$(cut -f 1,2,6- out/all.tsv | tr '\t' ' ')" "set graph budget unit learner trials
d near@3 0.1 fraction reweight+poisson+balance 2
d near@3 2 per-class whole@2 1
d known@4@1+near@3 4 per-class lgc 1"
}

@test "only scores on the same draws are paired, and a changed list remakes the tables" {
    compare near@3/known@1@3+lgc near@3/known@1@3@7+harmonic fewer@{1,2}+near@3/known@1@3+lgc
    seep_make out/all-paired.tsv 2>notices
    same "$(wc -l <out/all-paired.tsv) $(grep -c 'not paired, since their draws differ' notices)" "1 6"
    compare near@3/known@1@3+lgc near@3/whole@1 near@3/known@1@2+lgc
    seep_make out/all-paired.tsv
    same "$(cut -f 8- out/all-paired.tsv | tr '\t' ' ')" "trials difference low high p
1 0.00 NA NA NA
2 0.00 0.00 0.00 1.0000
1 0.00 NA NA NA"
    seep_make -q out/all-paired.tsv
    compare near@3/known@1@3+lgc
    seep_make out/all-paired.tsv
    same "$(wc -l <out/all-paired.tsv)" 1
}

@test "the plot has a panel for each kind of budget, and names each method as it is written" {
    command -v gnuplot >/dev/null || skip "gnuplot is not installed"
    compare near@3/{known@{20,1}@2,percent@10}+lgc near@9/known@1@1+harmonic
    seep_make out/all.{png,svg,pdf} 2>notices
    same "$(head -c 4 out/all.png | tail -c 3) $(head -c 4 out/all.pdf) $(grep -ci warning notices)" "PNG %PDF 0"
    for text in 'near@3 / lgc' 'near@9 / harmonic' 'labels a class' 'share of the rows labelled'; do
        grep -qF ">$text<" out/all.svg
    done
}

@test "the tiny example labels the digits" {
    seep_make -C "$ROOT/examples/tiny" OUT="$PWD/out" LABELS=5 >printed
    same "$(wc -l <out/results.tsv) $(wc -l <out/results-paired.tsv) $(wc -l <printed)" "4 4 9"
    holds "$(tail -n +2 out/results.tsv | cut -f 4 | sort -g | head -n 1) > 88"
}
