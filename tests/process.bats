#!/usr/bin/env bats
# What a command inherits: limits, the environment and its standard descriptors.

load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    digits | knn -o digits.seep
}

setup() {
    common_setup
    cp "$BATS_FILE_TMPDIR/digits.seep" .
}

threads() { env -u SEEP_THREADS "$@" describe -v digits.seep 2>&1 | sed -n 's/.* s on \([0-9]*\) thread.*/\1/p'; }

@test "under any limit on address space a command runs or refuses, and never spins" {
    needs_plain_build
    lowrank-code --model spectral --rank 8 digits.seep >expected
    for limit in v:{60,120,200,280,400,1500} d:{50,250}; do
        status=0
        (ulimit "-${limit%:*}" "${limit#*:}000" && unset OPENBLAS_NUM_THREADS &&
            SEEP_THREADS=4 timeout 60 lowrank-code --model spectral --rank 8 digits.seep -o out) 2>said || status=$?
        if [ "$status" = 0 ]; then
            agree -t 0 out expected
        else
            holds "${limit#*:} < 250 && ($status == 1 || $status == 127)"
            grep -qE 'memory|failed to map' said
        fi
        same "$(find . -name '.out*')" ""
    done
}

@test "SEEP_THREADS comes first, then OMP_NUM_THREADS" {
    same "$(threads OMP_NUM_THREADS=1)" 1
    same "$(threads OMP_NUM_THREADS=1 SEEP_THREADS=3)" 3
    same "$(threads OMP_THREAD_LIMIT=2 SEEP_THREADS=3)" 2
}

@test "OpenMP's binding does not hold a command to one core" {
    mkfifo slow
    for setting in OMP_PROC_BIND=true OMP_PLACES=cores GOMP_CPU_AFFINITY=0; do
        env "$setting" seep describe slow >/dev/null 3>&- &
        exec 4>slow
        cores=$(grep Cpus_allowed_list "/proc/$!/status")
        cat digits.seep >&4
        exec 4>&-
        wait $!
        same "$cores" "$(grep Cpus_allowed_list /proc/self/status)"
    done
}

@test "neither CHOLMOD nor OpenBLAS starts threads of its own" {
    needs_plain_build
    harmonic --solver cholmod digits.seep -o expected
    # A thread's stack is as large as this limit, so none can start.
    (ulimit -s 4000000 -v 2000000 && unset OPENBLAS_NUM_THREADS &&
        SEEP_THREADS=1 harmonic --solver cholmod digits.seep -o out)
    agree -t 0 out expected
}

@test "SEEP_MEMORY is a size" {
    for size in banana 4X -1G 0 G '4G of it'; do
        misused "SEEP_MEMORY is '$size'; it must be a size" "SEEP_MEMORY='$size' describe digits.seep"
    done
    for size in 20M 20m 20MB '20 MiB' 20971520; do
        fails "20 MiB is available" "SEEP_MEMORY='$size' code-graph --model lrr digits.seep"
    done
}

@test "a closed descriptor matters only if it is used" {
    head -n 200 "$SAMPLE/digits.csv" >x.csv
    printf 'id,label\n1,a\n2,b\n' >known.csv
    label x.csv --labels known.csv >expected
    label x.csv --labels known.csv -o out <&- >&- 2>&-
    cmp out expected
    fails "cannot write the output" "describe digits.seep >&-"
    fails "standard input" "pack <&-"
}

@test "non-blocking pipes are waited for" {
    unpack X digits.seep >expected
    "$PYTHON" - <<'END' >out
import os, subprocess, sys, time
(source, feed), (drain, sink) = os.pipe(), os.pipe()
os.set_blocking(source, False)
os.set_blocking(sink, False)
command = subprocess.Popen(["unpack", "X"], stdin=source, stdout=sink)
os.close(source), os.close(sink)
time.sleep(0.1)
subprocess.Popen(["cat", "digits.seep"], stdout=feed)
os.close(feed)
time.sleep(0.2)
sys.stdout.buffer.write(open(drain, "rb").read())
sys.exit(command.wait())
END
    cmp out expected
}

@test "gzip data may be padded with zeros, and with nothing else" {
    printf '1,2\n3,4\n' | gzip >x.gz
    same_output 'cat x.gz <(head -c 200000 /dev/zero) | pack | unpack X' "printf '1,2\n3,4\n' | pack | unpack X"
    contains "$(cat x.gz <(head -c 9 /dev/zero) x.gz | pack | describe)" "4 rows"
    fails "the gzip data is corrupt" "cat x.gz <(head -c 9 /dev/zero) <(echo more) | pack"
}

@test "a job that is too large is told what applies to it" {
    seq 23001 | awk '{ print "1 " $1 ":1" }' | pack -o wide.seep
    fails "order 23001 is past the limit of 23000" "code-graph --model lrr wide.seep"
    seq 1797 | awk '{ print $1 ",c" $1 % 800 }' | head -n 1600 >many.csv
    pack digits.seep --labels many.csv -o many.seep
    fails "every row and class needs 11 MiB, and 8.0 MiB is available; label fewer" "SEEP_MEMORY=8M harmonic many.seep"
}
