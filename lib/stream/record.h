/* All that seep does with a type of record. A new type is one of these tables, listed in record.c. */
#ifndef SEEP_STREAM_RECORD_H
#define SEEP_STREAM_RECORD_H

#include "base/buffer.h"
#include "export/export.h"
#include "matrix/names.h"
#include "stream/contents.h"

#include <stddef.h>

struct block_cursor;

struct comparison {
    double tolerance;
    bool are_codes;            /* only the rows' inner products need agree */
    struct buffer *difference; /* gets a sentence if the two differ */
};

/* A value that is all zeros is empty; one that failed to read can still be freed. */
struct record_type {
    const char *name;
    size_t size; /* of its struct */
    enum row_axes axes;

    /* The whole record or, for a type with blocks, what comes before them. */
    bool (*read)(struct reader *reader, void *value, struct error *error);
    void (*write)(struct writer *writer, const void *value);

    /* Only for a type that travels in blocks of rows. */
    bool (*reserve)(void *value, int64_t rows, struct error *error); /* optional: room for all of them */
    bool (*append_block)(struct reader *reader, void *value, int64_t rows, struct error *error);
    int64_t (*write_block)(struct writer *writer, const void *value, int64_t first); /* returns the rows it took */
    void (*forget_rows)(void *value);

    /* Only for a type whose first axis can run over rows. The rows to take ascend. */
    int64_t (*rows)(const void *value);
    bool (*take_rows)(const void *value, const int64_t *rows, int64_t count, void *out, struct error *error);

    /* For seep-agree(1); optional. The two have as many rows, unless the type compares any shape. */
    bool (*compare)(const void *first, const void *second, const struct comparison *how, struct error *error);
    bool compares_any_shape;

    /* For seep-describe(1): one of the two. The second reads the blocks into `value`, one at a time. */
    bool (*summarise)(const void *value, struct buffer *text, struct error *error);
    bool (*summarise_blocks)(struct reader *reader, struct block_cursor *cursor, void *value, struct buffer *text,
                             struct error *error);

    /* For seep-unpack(1); optional. */
    bool (*export_value)(const struct export *to, const void *value, struct error *error);
    bool is_exported_as_edges; /* unless a format is asked for */

    bool (*is_finite)(const void *value); /* only for a type that holds computed numbers */
    void (*free)(void *value);
};

extern const struct record_type matrix_record, images_record, names_record, labels_record, scores_record, graph_record,
    fit_record, part_record;

/* The payload of a record of unknown type, as a struct buffer. */
extern const struct record_type opaque_record;

/* What a writer aims to put in a block. */
enum { BLOCK_BYTES = 1 << 20 };

/* Never NULL: opaque_record for a type that this version does not know. */
const struct record_type *record_type_named(const char *name);

/* An empty value of the type, or NULL. */
void *record_create(const struct record_type *type, struct error *error);
void record_destroy(const struct record_type *type, void *value);

/* Fails unless the record at `place` has this type. */
bool record_check_type(const struct contents *contents, int64_t place, const struct record_type *type,
                       struct error *error);

/* Read the record at `place`, which comes next, into an empty value of its type, and validate it. */
bool record_read(struct reader *reader, const struct contents *contents, int64_t place, void *value,
                 struct error *error);
void record_write(struct writer *writer, const struct record_type *type, const void *value);

/* A record being read block by block. `first` is the row with which the block in hand begins. */
struct block_cursor {
    const struct record_type *type;
    const char *name;
    int64_t first, next, expected; /* expected is -1 if only the end will tell */
    bool at_end;
};

/* Read what precedes the blocks into an empty value, which then has its type and width, and no rows. */
bool record_start_blocks(struct reader *reader, const struct contents *contents, int64_t place, void *value,
                         struct block_cursor *cursor, struct error *error);

/* Replace value's rows with the next block's; with none, and at_end set, after the last. */
bool record_next_block(struct reader *reader, struct block_cursor *cursor, void *value, struct error *error);

/* Write a record piece by piece: the head from any piece (rows may be -1), every piece, then the end. */
void record_write_head(struct writer *writer, const struct record_type *type, const void *value, int64_t rows);
void record_write_rows(struct writer *writer, const struct record_type *type, const void *value);
void record_write_end(struct writer *writer);

/* For the types themselves: a list of names, and an array that is allocated only if it can fit. */
bool get_names(struct reader *reader, struct names *names, int64_t most, struct error *error);
void put_names(struct writer *writer, const struct names *names);
bool get_array(struct reader *reader, void *address_of_array, int64_t count, size_t item_size, struct error *error);
#define GET_ARRAY(reader, array, count, error) get_array(reader, &(array), count, sizeof *(array), error)
#define PUT_ARRAY(writer, array, count) put_bytes(writer, array, (count) * (int64_t)sizeof *(array))

#endif
