/* All parallel work is OpenMP over fixed pieces. BLAS and LAPACK stay on one thread, so they are safe inside it. */
#ifndef SEEP_BASE_THREADS_H
#define SEEP_BASE_THREADS_H

#include "base/error.h"

/* Call once, first. Fails if SEEP_THREADS is not a count. */
bool threads_start(struct error *error);

/* While they are forbidden, a library's parallel loops run on the calling thread, whatever count it asks for. */
void threads_forbid(bool is_forbidden);

int threads_count(void);

/* Which thread this is, below threads_count(): the index of its scratch space. */
int thread_number(void);

#endif
