/* No output of a command takes the place of one of its inputs, or of another output. */
#ifndef SEEP_CLI_OVERWRITE_H
#define SEEP_CLI_OVERWRITE_H

#include "cli/catalogue.h"
#include "cli/options.h"

/* A command line, once it is parsed. */
struct arguments {
    const struct command_info *info;
    const struct option_set *options;
    const char *const *output_path; /* where -o is stored */
    char **operands;
    int operand_count;
};

/*
 * The inputs are the operands, standard input and every FILE option that is not declared as an output. Files are
 * compared by device and inode. Only two things may replace an input: a stream that continues it, and predictions that
 * renew those read under --only-given or --keep-inferred.
 */
bool overwrite_check(const struct arguments *arguments, struct error *error);

#endif
