/* The options of `pack`, which `label` takes too. */
#ifndef SEEP_CLI_PACK_OPTIONS_H
#define SEEP_CLI_PACK_OPTIONS_H

#include "cli/command.h"
#include "pack/dataset.h"

enum { PACK_OPTIONS = 32 };

/* An option table that ends with OPTION_END. Put it into another with OPTION_GROUP(table.specs). */
struct pack_option_table {
    struct option_spec specs[PACK_OPTIONS + 1];
};

struct pack_option_table pack_option_table(struct pack_options *how);

/* Exit with a usage error if two options contradict each other, or --resize is not a size. */
void pack_check_options(const struct command *command, const struct pack_options *how);

/* With --add the run may be named anywhere among the files, as in `new.csv --add run.seep`. */
void pack_put_run_first(struct command *command, const struct pack_options *how);

/* Is the input a stream, or a pipe that may bring one? */
bool pack_may_read_stream(const struct command *command, const struct pack_options *how);

/* Exit with a usage error if an option for files of features was given. `instead` names the input, as "a stream". */
void pack_forbid_feature_options(const struct command *command, const char *instead);

#endif
