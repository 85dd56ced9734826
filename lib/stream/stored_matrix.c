#include "stream/stored_matrix.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

bool matrix_pass_open(struct matrix_pass *pass, const struct stored_matrix *m, struct error *error)
{
    *pass = (struct matrix_pass){m->whole ? m->whole : &pass->held.m, .cursor.next = m->whole ? m->whole->rows : 0};
    if (m->whole)
        return true;
    if (!writer_check(m->spool, error))
        return false;
    pass->reader = reader_open_at(m->spool->fd, 0, error);
    return pass->reader && record_start_blocks(pass->reader, m->contents, m->place, &pass->held, &pass->cursor, error);
}

void matrix_pass_close(struct matrix_pass *pass)
{
    reader_free(pass->reader);
    matrix_free(&pass->held.m);
    *pass = (struct matrix_pass){0};
}

bool matrix_pass_take(struct matrix_pass *pass, int64_t from, int64_t to, struct row_buffer *out, struct error *error)
{
    const struct block_cursor *at = &pass->cursor;
    while (from < to) {
        while (at->next <= from)
            if (!record_next_block(pass->reader, &pass->cursor, &pass->held, error))
                return false;
        if (!row_buffer_add(out, pass->block, from - at->first, min64(to, at->next) - at->first, error))
            return false;
        from = at->next;
    }
    return true;
}

bool stored_matrix_take_rows(const struct stored_matrix *m, const int64_t *rows, int64_t count, struct matrix *out,
                             struct error *error)
{
    if (m->whole)
        return matrix_take_rows(m->whole, rows, count, out, error);
    struct arena arena = {.error = error};
    int64_t *ascending = ARENA_TAKE(&arena, int64_t, count), *place = ARENA_TAKE(&arena, int64_t, count);
    if (arena.failed)
        return arena_free(&arena);
    memcpy(ascending, rows, (size_t)count * sizeof *rows);
    qsort(ascending, (size_t)count, sizeof *rows, compare_int64s);
    struct matrix_pass pass;
    struct row_buffer taken = {0};
    bool ok = matrix_pass_open(&pass, m, error);
    for (int64_t i = 0; ok && i < count; i++) {
        place[i] = (int64_t *)bsearch(&rows[i], ascending, (size_t)count, sizeof *rows, compare_int64s) - ascending;
        ok = matrix_pass_take(&pass, ascending[i], ascending[i] + 1, &taken, error);
    }
    ok = ok && matrix_take_rows(&taken.m, place, count, out, error);
    matrix_pass_close(&pass);
    matrix_free(&taken.m);
    return arena_free(&arena) && ok;
}
