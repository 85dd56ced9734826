/* `pack --batch`: features that are read a batch at a time, and wait in temporary files. */
#ifndef SEEP_PACK_BATCHED_FEATURES_H
#define SEEP_PACK_BATCHED_FEATURES_H

#include "pack/dataset.h"
#include "stream/writer.h"

/* Start from {0}. */
struct batched_features {
    struct writer *x, *text; /* a record for each batch; NULL if the rows have none */
    int64_t batches, rows, text_bytes;
    struct matrix shape; /* the width, and a type that holds every batch */
    bool is_sparse;
};

/*
 * As dataset_read_features, for the files in `words`, but X and the texts go into `features`. The first batch decides
 * how the columns are treated, unless --like does. Its notices are the only ones, and `is_quiet` is restored.
 */
bool dataset_read_batches(struct dataset *data, struct batched_features *features, char *const *words,
                          int64_t batch_rows, const struct pack_options *how, bool is_quiet, struct error *error);

/* Each writes a whole record, holding a batch at a time. The first argument is the features. */
bool batched_features_write_x(void *features, struct writer *writer, struct error *error);
bool batched_features_write_text(void *features, struct writer *writer, struct error *error);

void batched_features_free(struct batched_features *features);

#endif
