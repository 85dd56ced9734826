# Three graphs on the shipped digits, with 1, 3 and 5 labels a class.  Copy this file to start an
# experiment; seep-experiments(7) explains it.  `make` prints the tables, and `make plot` draws out/results.png.
# Outside the checkout, give SHARE=/usr/local/share/seep or wherever seep is installed.
SHARE = ../../share

set.digits = pack $(SHARE)/sample/digits.csv --truth $(SHARE)/sample/truth.csv | normalize
step.near  = knn -k $1 | reweight --kernel local
step.lns   = code-graph --model lns
step.known = holdout --per-class $1 --trials 10

GRAPHS   = near@10 lns sis-sim
LEARNERS = poisson
LABELS   = 1 3 5

compare.results = $(foreach graph,$(GRAPHS),$(foreach learner,$(LEARNERS),\
	$(LABELS:%=$(OUT)/digits/$(graph)/known@%+$(learner).score)))

include $(SHARE)/seep.mk

.PHONY: tables plot
tables: $(OUT)/results.tsv $(OUT)/results-paired.tsv
	@cat $<
	@echo
	@cat $(OUT)/results-paired.tsv

plot: $(OUT)/results.png
