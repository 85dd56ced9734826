/* The pipelines that `label` runs: one that packs the files, and the one that tune chooses for them. */
#ifndef SEEP_LABEL_JOB_H
#define SEEP_LABEL_JOB_H

#include "cli/command.h"
#include "label/pipeline.h"

/* Nothing here returns on failure. When a command has failed, the process ends with its status and adds nothing. */
struct job {
    struct command *command;
    struct plan packing, work;
    struct writer *packed; /* a temporary file, since both tune and the work read it */
};

/* Pass on to pack the operands, and those of the command's first `pack_options` options that were given. */
void job_pack(struct job *job, struct command *command, int pack_options);

struct contents job_packed_contents(const struct job *job);

/* If the packed rows have no labels and the saved run has predictions, make `extend` the work, and return true. */
bool job_extend(struct job *job, const char *saved);

/* Ask tune for the work, passing on those that were given of the `count` options from `first`. */
void job_tune(struct job *job, int first, int count);

/* Have the work keep every class's score, and not only the leading ones. */
void job_keep_all_scores(struct job *job);

/* Do the work, keeping the `wanted` records, and copy the whole stream to `save` unless that is NULL. */
void job_run(struct job *job, struct output *save, const char *const *wanted, struct bundle *result);

void job_free(struct job *job);

/* Add to the plan's last stage those that were given of the `count` options from `first`. */
void pass_options(const struct command *command, int first, int count, struct plan *plan);

#endif
