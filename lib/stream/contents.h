/* The table of contents that opens a stream: which records follow, and which was made from which. */
#ifndef SEEP_STREAM_CONTENTS_H
#define SEEP_STREAM_CONTENTS_H

#include "stream/reader.h"

enum { STREAM_VERSION = 2, MOST_RECORDS = 64 };

/* Which axes of a record run over the stream's rows. */
enum row_axes { NO_ROW_AXIS = 0, ROW_AXIS = 1, TWO_ROW_AXES = 3 };

/* Records by their place in the contents, a bit each. */
typedef uint64_t record_set;

struct entry {
    char name[NAME_SIZE], type[NAME_SIZE];
    enum row_axes axes;
    record_set parents;
};

struct contents {
    int64_t rows, count;
    struct entry entries[MOST_RECORDS];
};

/* The set of one record, or the empty set for a place of -1. */
static inline record_set record_at(int64_t place)
{
    return place < 0 ? 0 : (record_set)1 << place;
}

bool contents_read(struct reader *reader, struct contents *contents, struct error *error);
void contents_write(struct writer *writer, const struct contents *contents);

/* The place of a record, or -1. */
int64_t contents_find(const struct contents *contents, const char *name);

/* records, and all that were made from them, however indirectly. */
record_set contents_with_descendants(const struct contents *contents, record_set records);

/* Append an entry without parents. */
bool contents_add(struct contents *contents, const char *name, const char *type, enum row_axes axes,
                  struct error *error);

/* The entries at `order`, in that order. A parent that is left out gives way to its own parents. */
void contents_select(const struct contents *contents, const int64_t *order, int64_t count, struct contents *out);

/* Put `place` among the count places in order: before the first of higher rank, but not before position `least`. */
void contents_insert_by_rank(const struct contents *contents, int64_t *order, int64_t count, int64_t least,
                             int64_t place);

/* The record that "the vectors" means: Z, else X, else image. NULL if there is none. */
const char *contents_vectors(const struct contents *contents);

/* The parent of a graph that holds vectors, a view before Z, X and image in that order. NULL if there is none. */
const char *contents_graph_source(const struct contents *contents, const char *graph);

/* The record beside a graph that names the vectors and the metric by which its edges were chosen: W-metric for W. */
struct metric_name {
    char text[2 * NAME_SIZE];
};
struct metric_name graph_metric_name(const char *graph);

/* Where a record belongs: small ones first, and each after what it is made from. */
int record_rank(const char *name);

/* Say that the record is missing, and which commands make it. */
void explain_missing_record(const char *name, struct error *error);

#endif
