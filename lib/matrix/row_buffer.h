/* A matrix that grows by rows taken from others of one width, layout and type. */
#ifndef SEEP_MATRIX_ROW_BUFFER_H
#define SEEP_MATRIX_ROW_BUFFER_H

#include "matrix/matrix.h"

/* Start from {0}. Setting m.rows to 0 empties it and keeps the room; matrix_free(&buffer->m) ends it. */
struct row_buffer {
    struct matrix m;
    int64_t value_room, column_room, start_room;
};

/* Append those of the rows from..to that `source` has. Amortised O(their entries). */
bool row_buffer_add(struct row_buffer *buffer, const struct matrix *source, int64_t from, int64_t to,
                    struct error *error);

#endif
