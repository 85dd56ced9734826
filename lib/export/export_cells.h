/* What the writers of tables share. */
#ifndef SEEP_EXPORT_EXPORT_CELLS_H
#define SEEP_EXPORT_EXPORT_CELLS_H

#include "export/export.h"
#include "text/number.h"
#include "text/quote.h"

static inline bool export_is_table(const struct export *to)
{
    return to->format == EXPORT_CSV || to->format == EXPORT_TSV;
}

static inline char export_separator(const struct export *to)
{
    return to->format == EXPORT_CSV ? ',' : '\t';
}

static inline bool export_refuse(const char *formats, struct error *error)
{
    return FAIL(error, "this record can be written only as %s", formats);
}

static inline void put_number(FILE *out, double value, bool is_float)
{
    char text[NUMBER_SIZE];
    int length = is_float ? number_spell_float((float)value, text) : number_spell(value, text);
    fwrite_unlocked(text, 1, (size_t)length, out);
}

/* A cell and the separator after it. */
static inline void put_cell(const struct export *to, const char *text)
{
    quote_cell(to->out, text);
    putc_unlocked(export_separator(to), to->out);
}

static inline void put_id(const struct export *to, int64_t row)
{
    struct row_number number;
    put_cell(to, row_id(to->ids, to->ids ? row : to->rows_before + row, &number));
}

/* The columns that say which row a line is about: the trial if there are several, and the id. */
static inline void put_row_header(const struct export *to, int64_t trials)
{
    if (trials > 1)
        put_cell(to, "trial");
    put_cell(to, "id");
}

static inline void put_row_start(const struct export *to, int64_t trials, int64_t trial, int64_t row)
{
    if (trials > 1)
        fprintf(to->out, "%" PRId64 "%c", trial + 1, export_separator(to));
    put_id(to, row);
}

#endif
