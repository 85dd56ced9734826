/* No output of a command takes the place of one of its inputs, or of another output. */
#ifndef SEEP_CLI_OVERWRITE_H
#define SEEP_CLI_OVERWRITE_H

#include "cli/command.h"

/*
 * The inputs are the operands, standard input and every FILE option that is not declared as an output. Files are
 * compared by device and inode. Only two things may replace an input: a stream that continues it, and predictions that
 * renew those read under --only-given or --keep-inferred.
 */
bool overwrite_check(const struct command *command, struct error *error);

#endif
