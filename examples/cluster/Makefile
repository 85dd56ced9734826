# One job, three ways: `make -j`, `make parallel` and `make slurm`.  Each does only what is missing.
# Outside the checkout, give SHARE=/usr/local/share/seep or wherever seep is installed.
SHARE = ../../share

DATA   = $(SHARE)/sample/digits.csv
LABELS = $(SHARE)/sample/known.csv
PACK   = pack --batch 100000
SAMPLE = 1000000
JOB    = extend $(OUT)/run
SHARDS = 8

SBATCH       = sbatch --cpus-per-task=1 --time=60
LEARN_MEMORY = 4G
TASK_MEMORY  = 2G

include $(SHARE)/seep.mk

NUMBERS := $(shell seq $(SHARDS))
PARTS   := $(NUMBERS:%=$(OUT)/%.shard)

.PHONY: all learn parallel slurm slurm-test
.DEFAULT_GOAL = all
all: $(OUT)/labelled.csv

# A step starts afresh when its settings change.
set.input = $(PACK) $(DATA) $(LABELS)
set.run   = $(SAMPLE)
set.job   = $(JOB) $(SHARDS)
SOURCES = $(DATA) $(LABELS) $(OUT)/.definitions/set.input

$(OUT)/input: $(SOURCES)
	$(PACK) $(DATA) --labels $(LABELS) --compress never -o $@

$(OUT)/run: $(OUT)/input $(OUT)/.definitions/set.run
	subset --rows $(SAMPLE) $< | label --save $@ > /dev/null

ifneq ($(filter $(OUT)/run,$(JOB)),)
LEARNED = $(OUT)/run
SOURCES_OF_SHARDS = $(SOURCES) $(OUT)/.definitions/set.run $(OUT)/.definitions/set.job
JOIN_MEMORY = $(TASK_MEMORY)
$(OUT)/labelled.csv: $(PARTS)
	stitch --csv $^ -o $@
else
# A JOB such as 'knn -k 10 --connect' builds the graph of all the rows, and one machine then spreads the labels.
LEARNED = $(OUT)/input
SOURCES_OF_SHARDS = $(SOURCES) $(OUT)/.definitions/set.job
JOIN_MEMORY = $(LEARN_MEMORY)
$(OUT)/graph: $(PARTS)
	stitch $^ -o $@
$(OUT)/labelled.csv: $(OUT)/graph
	reweight --kernel local $< | poisson | unpack -o $@
endif

learn: $(LEARNED)

# $(call shard,I).  A file named by -o appears only when it is whole, so a shard that exists is done.
shard = $(JOB) --shard $1/$(SHARDS) -o $(OUT)/$1.shard < $(OUT)/input

$(PARTS): $(OUT)/%.shard: $(LEARNED) $(OUT)/.definitions/set.job
	$(call shard,$*)

# Prints the numbers of the shards still to do.
missing = for i in $(NUMBERS); do for f in $(SOURCES_OF_SHARDS) $(OUT)/input $(LEARNED); do \
	[ -e $$f ] && [ $(OUT)/$$i.shard -nt $$f ] || { echo $$i; break; }; done; done

# Add PARALLEL='--sshloginfile hosts --workdir . --env PATH' for machines that share this folder.
parallel: $(LEARNED) $(SOURCES_OF_SHARDS)
	@$(missing) | SEEP_THREADS=1 parallel --env SEEP_THREADS '$(call shard,{})'
	$(MAKE) all

slurm: $(SOURCES_OF_SHARDS)
	@$(missing) | SBATCH='$(SBATCH)' ./submit $(OUT) $(LEARN_MEMORY) '$(MAKE_COMMAND) learn' \
		$(TASK_MEMORY) '$(call shard,$$i)' $(JOIN_MEMORY) '$(MAKE_COMMAND) all'

slurm-test:
	./with-slurm ./kill-a-task slurm
