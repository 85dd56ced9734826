# Pattern rules for experiments with seep.  Name some data sets and steps, and include this file:
#
#     set.faces  = pack faces.npy --truth all.csv | normalize
#     step.near  = knn -k $1 | reweight --kernel local
#     step.known = holdout --per-class $1 --trials 10
#     include /usr/local/share/seep/seep.mk
#
# A target's name then says how to make it.  + joins steps into a pipe, and @ hands a step its $1 to $4.
#
#     out/faces.seep                              the set
#     out/faces/near@10.graph                     the set, after those steps
#     out/faces/near@10/known@3+harmonic.score    that graph, after these steps and score --format tsv
#
# compare.NAME, set above the include, lists some scores.  seep-experiments(7) describes what is made of them:
#
#     out/NAME.tsv                                each one's accuracy, budget and learner, under a header
#     out/NAME-paired.tsv                         the difference between each two on the same draws, with its interval
#     out/NAME.png, .svg or .pdf                  accuracy against the budget
#
# inputs.SET may list the files that a set is made from, and files.SET those that it needs from the manifest, which
# `make data` fetches into SEEP_DATA.  `make clean` removes out, and OUT=FOLDER moves it.
#
# A step without a definition is the command of that name.  A target is made once, and again when a definition that it
# used has changed.  It appears only when whole, so an interrupted run resumes.  Needs GNU make 4.2.

SEEP_SHARE := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))

# The commands of this checkout or installed tree, or else those of the seep on PATH.
SEEP ?= $(firstword $(wildcard $(SEEP_SHARE)/../build/bin/seep $(SEEP_SHARE)/../../bin/seep) seep)
SEEP_COMMANDS := $(shell '$(SEEP)' --path)
ifeq ($(SEEP_COMMANDS),)
$(error cannot run $(SEEP); build or install seep, or give SEEP=/path/to/seep)
endif
export PATH := $(SEEP_COMMANDS):$(PATH)

# Never the environment's OUT, since make clean removes it.
OUT := $(if $(filter undefined environment,$(origin OUT)),out,$(OUT))
SEEP_DATA ?= $(if $(wildcard $(SEEP_SHARE)/../cmd/seep.c),$(SEEP_SHARE)/../data,data)
MANIFEST ?= $(SEEP_SHARE)/data.tsv

SHELL := bash
.SHELLFLAGS := -e -o pipefail -c
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

# End a recipe with $(into_target) in place of > $@, and a kill cannot leave half of the file.
into_target = > $@.part && mv $@.part $@

# $(call available,SETS): those whose files.SET are all in SEEP_DATA.  The others are named, with their source.
available = $(foreach set,$1,$(if $(call absent,$(set)),$(call name_absent,$(set)),$(set)))
absent = $(strip $(foreach name,$(files.$1),$(if $(shell test -e '$(SEEP_DATA)/$(name)' && echo here),,$(name))))
name_absent = $(if $(filter data clean,$(MAKECMDGOALS)),,$(foreach name,$(call absent,$1),\
	$(warning skipping $1: no $(SEEP_DATA)/$(name). Set SEEP_DATA, or run make data; the source is \
	$(shell awk -F '\t' '$$1 == "$(name)" { print $$3 }' '$(MANIFEST)'))))

# $(call summarise,SCORES), for a pipe: a line for each, of set, graph, steps, mean accuracy and its standard deviation.
summarise = $(call score_table,results,$1) | tail -n +2 | cut -f 1-5
score_table = LC_ALL=C awk -v table=$1 -v definitions=$(OUT)/.definitions -f $(SEEP_SHARE)/summarise.awk $2 < /dev/null

# How a name becomes a pipeline.
steps_of = $(subst +, ,$(notdir $1))
call_step = $(if $(value step.$(firstword $1)),$(call step.$(firstword $1),$(word 2,$1),$(word 3,$1),$(word 4,$1),$(word 5,$1)),$1)
run_step = $(call call_step,$(subst @, ,$1))
first_step = $(call run_step,$(firstword $(call steps_of,$1)))
later_steps = $(foreach step,$(wordlist 2,99,$(call steps_of,$1)),| $(call run_step,$(step)))
pipeline_from = { $(call first_step,$1) $(call later_steps,$1); } < $2
folder_of = $(patsubst %/,%,$(dir $1))

$(OUT)/%.seep: $(OUT)/.definitions/set.% $$(inputs.$$*)
	{ $(or $(set.$*),$(error set.$* is not defined)); } $(into_target)

$(OUT)/%.graph: $(OUT)/$$(call folder_of,$$*).seep $$(call definitions,$$*)
	@mkdir -p $(@D)
	$(call pipeline_from,$*,$<) $(into_target)

$(OUT)/%.score: $(OUT)/$$(call folder_of,$$*).graph $$(call definitions,$$*)
	@mkdir -p $(@D)
	$(call pipeline_from,$*,$<) | score --format tsv -o $@

default_goal := $(.DEFAULT_GOAL)
comparisons := $(patsubst compare.%,%,$(filter compare.%,$(.VARIABLES)))

$(comparisons:%=$(OUT)/%.tsv): $(OUT)/%.tsv: $$(compare.$$*) $(OUT)/.definitions/compare.%
	@$(call score_table,results,$(filter %.score,$^)) $(into_target)

$(comparisons:%=$(OUT)/%-paired.tsv): $(OUT)/%-paired.tsv: $$(compare.$$*) $(OUT)/.definitions/compare.%
	@$(call score_table,paired,$(filter %.score,$^)) $(into_target)

$(foreach format,png svg pdf,$(comparisons:%=$(OUT)/%.$(format))): $$(basename $$@).tsv
	LC_ALL=C awk -v format=$(subst .,,$(suffix $@)) -f $(SEEP_SHARE)/plot.awk $< | gnuplot $(into_target)

# A file for each definition, rewritten only when its text changes.
definitions = $(addprefix $(OUT)/.definitions/step.,$(call steps_of,$1))
definition = $(strip $(if $(filter set.% compare.%,$1),$($1),$(call run_step,$(1:step.%=%))))
is_same = $(and $(findstring $1,$2),$(findstring $2,$1))

$(OUT)/.definitions/%: $$(if $$(call is_same,$$(call definition,$$*),$$(strip $$(file <$$@))),,changed)
	@mkdir -p $(@D)
	@printf '%s\n' '$(subst ','\'',$(call definition,$*))' > $@

.PHONY: changed data clean

data:
	@$(SEEP_SHARE)/fetch-data '$(MANIFEST)' '$(SEEP_DATA)' $(sort $(foreach name,$(filter files.%,$(.VARIABLES)),$($(name))))

clean:
	rm -rf $(OUT)

.DEFAULT_GOAL := $(default_goal)
