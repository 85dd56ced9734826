/* What a pool trusted, in a line. */
#ifndef SEEP_POOL_TRUST_H
#define SEEP_POOL_TRUST_H

#include "pool/ensemble.h"

#define TRUST_RECORD "trust"

/* Append a sentence such as "mostly trees on the columns; the graph did not help". */
bool trust_add_sentence(const struct ensemble *e, struct names *sentences, struct error *error);

#endif
