/* A table with a label beside each id. */
#ifndef SEEP_PACK_LABEL_PAIRS_H
#define SEEP_PACK_LABEL_PAIRS_H

#include "pack/labeller.h"

/* Who wrote a table, by its header. Files from seep number the rows as seep does. */
enum label_origin { FROM_USER, FROM_PREDICTIONS, FROM_AUDIT, FROM_SUGGEST, FROM_ANSWER_LOG };

enum label_origin label_table_origin(const struct table *t);

bool label_pairs_read(struct labeller *l, struct table *t, int64_t id_column, int64_t label_column,
                      struct error *error);

#endif
