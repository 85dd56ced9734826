/* Records that must wait their turn in a temporary file. */
#ifndef SEEP_STREAM_SPOOL_H
#define SEEP_STREAM_SPOOL_H

#include "stream/writer.h"

/* A writer on a temporary file in TMPDIR, which is gone once it is closed. NULL on failure. */
struct writer *spool_open(struct error *error);
void spool_close(struct writer *spool);

#endif
