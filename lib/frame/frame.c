#include "frame/frame.h"

#include "base/memory.h"
#include "text/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool frame_create(struct frame *f, const char *name, int64_t width, struct error *error)
{
    *f = (struct frame){.name = name};
    if (!ALLOCATE(f->columns, width, error) || !ALLOCATE(f->order, width, error))
        return false;
    for (int64_t c = 0; c < width; c++)
        f->order[c] = c;
    f->width = width;
    return true;
}

void frame_free(struct frame *f)
{
    for (int64_t c = 0; c < f->width; c++) {
        labels_free(&f->columns[c].categories);
        name_index_free(&f->columns[c].index);
        free(f->columns[c].vectors);
        free(f->columns[c].fills);
    }
    free(f->order);
    free(f->columns);
    names_free(&f->header);
    matrix_free(&f->values);
    names_free(&f->other_ids);
    names_free(&f->ids);
    names_free(&f->labels);
    *f = (struct frame){0};
}

const char *frame_name(const struct frame *f, int64_t column)
{
    return column < f->header.count ? names_at(&f->header, column) : "";
}

struct shown frame_handle(const struct frame *f, int64_t column)
{
    const char *name = frame_name(f, column);
    struct shown handle = shown(name);
    if (!*name || strpbrk(name, ",\r\n") || strcmp(handle.text, name) != 0)
        snprintf(handle.text, sizeof handle.text, "%" PRId64, column + 1);
    return handle;
}

bool frame_is_index(const struct frame *f, int64_t column)
{
    const char *name = frame_name(f, column);
    return f->header.count > 1 && ((column == 0 && !*name) || strncmp(name, "Unnamed: 0", strlen("Unnamed: 0")) == 0);
}

int64_t frame_column_with_role(const struct frame *f, enum role role)
{
    for (int64_t c = 0; c < f->width; c++)
        if (f->columns[c].role == role)
            return c;
    return -1;
}

int64_t frame_count_features(const struct frame *f)
{
    int64_t count = 0;
    for (int64_t c = 0; c < f->width; c++)
        count += column_is_feature(&f->columns[c]) && f->columns[c].cells.missing < f->values.rows;
    return count;
}

double frame_value(const struct frame *f, int64_t row, int64_t column)
{
    double value;
    elements_to_f64(f->values.type, element_at(f->values.type, f->values.values, row * f->width + column), 1, &value);
    return value;
}

static bool keep_category(struct frame *f, int64_t row, int64_t c, struct cell cell, struct error *error)
{
    struct frame_column *column = &f->columns[c];
    struct labels *categories = &column->categories;
    if (!categories->label && !ALLOCATE(categories->label, f->values.rows, error))
        return false;
    categories->rows = f->values.rows;
    categories->trials = 1;
    if (column->role == ROLE_CATEGORY && column->chosen && !f->follows_fit &&
        categories->classes.count - column->coded > MOST_CATEGORIES)
        return FAIL(error, "column %s has more categories than the limit of %d", frame_handle(f, c).text,
                    MOST_CATEGORIES);
    double value;
    int64_t place;
    bool looks_missing = cell_read(cell, &value) == CELL_MISSING;
    if (looks_missing && f->is_arff && column->chosen && cell.length > 0)
        column->cells.missing--;
    else if (looks_missing)
        cell.length = 0;
    if (!name_index_intern(&column->index, &categories->classes, cell.text, cell.length, &place, error))
        return false;
    categories->label[row] = (int32_t)place;
    return true;
}

bool frame_keep_text(struct frame *f, int64_t row, int64_t column, struct cell cell, struct error *error)
{
    enum role role = f->columns[column].role;
    cell = cell_unguarded(cell);
    if (role == ROLE_ID || role == ROLE_LABEL)
        return names_add_bytes(role == ROLE_ID ? &f->ids : &f->labels, cell.text, cell.length, error);
    return keep_category(f, row, column, cell, error);
}

static bool spell_column(struct frame *f, int64_t column, struct error *error)
{
    for (int64_t i = 0; i < f->values.rows; i++) {
        char text[NUMBER_SIZE] = "";
        double value = frame_value(f, i, column);
        if (!isnan(value) && f->values.type == ELEMENT_F32)
            number_spell_float((float)value, text);
        else if (!isnan(value))
            number_spell(value, text);
        if (!frame_keep_text(f, i, column, cell_of(text), error))
            return false;
    }
    return true;
}

static bool count_missing(struct frame *f, struct error *error)
{
    const struct matrix *m = &f->values;
    int64_t first = elements_find_non_finite(m->type, m->values, matrix_entries(m));
    for (int64_t i = first < 0 ? m->rows : first / f->width; i < m->rows; i++)
        for (int64_t c = 0; c < f->width; c++) {
            double value = frame_value(f, i, c);
            f->columns[c].cells.missing += isnan(value) != 0;
            if (isinf(value) && column_is_feature(&f->columns[c]))
                return FAIL(error, "%s: row %" PRId64 ", column %" PRId64 " is infinite", f->name, i + 1, c + 1);
        }
    return true;
}

bool frame_take_matrix(struct frame *f, struct matrix *m, struct error *error)
{
    f->values = *m;
    *m = (struct matrix){0};
    for (int64_t c = 0; c < f->width; c++) {
        enum role role = f->columns[c].role;
        if (role == ROLE_EMBEDDING)
            return FAIL(error, "%s: column %" PRId64 " holds numbers, but an embedding in --like", f->name, c + 1);
        if ((role == ROLE_CATEGORY || role == ROLE_TEXT || role == ROLE_ID || role == ROLE_LABEL) &&
            !spell_column(f, c, error))
            return false;
    }
    return count_missing(f, error);
}
