/* The options of `pack`, which `label` takes too. */
#ifndef SEEP_CLI_PACK_OPTIONS_H
#define SEEP_CLI_PACK_OPTIONS_H

#include "cli/command.h"
#include "pack/dataset.h"

enum { PACK_OPTIONS = 21 };

/* For OPTION_GROUP(table.specs); it ends with OPTION_END. */
struct pack_option_table {
    struct option_spec specs[PACK_OPTIONS + 1];
};

struct pack_option_table pack_option_table(struct pack_options *how);

/* A usage error for options that contradict each other, or for a bad --resize. */
void pack_check_options(const struct command *command, const struct pack_options *how);

/*
 * Refuse an output, which may be NULL, that would replace an input; but a stream or predictions may renew their kind.
 */
void pack_protect_inputs(const struct command *command, const struct pack_options *how, const char *path,
                         bool writes_stream);

/* A usage error for the options that apply only to files of features; `instead` says what there is instead. */
void pack_forbid_feature_options(const struct command *command, const char *instead);

#endif
