/* The user's answers for a random sample of a run's rows. */
#ifndef SEEP_ESTIMATE_CHECK_FILE_H
#define SEEP_ESTIMATE_CHECK_FILE_H

#include "estimate/evidence.h"

/*
 * Read them as a further round of labels would be read, and make them the evidence. Fails on rows that suggest picked,
 * which are no fair sample. `ids` may be NULL.
 */
bool check_file_read(const char *path, const struct run_records *run, const struct names *ids,
                     struct evidence *evidence, struct error *error);

#endif
