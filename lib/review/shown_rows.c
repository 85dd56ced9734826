#include "review/shown_rows.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "picture/thumbnail.h"
#include "review/pixel_table.h"
#include "review/scratch.h"
#include "rows/shown_columns.h"

#include <pthread.h>
#include <string.h>
#include <utf8proc.h>

enum { BRIEF_BYTES = 400, BRIEF_COLUMNS = 6, FULL_COLUMNS = 1000, ROWS_COMPARED = 20 };

struct shown_rows {
    struct bundle bundle;
    const struct images *images; /* of a run that has pixels and no files */
    struct pixel_table pixels;
    struct shown_columns usual;
    int64_t text_column; /* the one that is the row's text, or -1 */

    pthread_mutex_t lock; /* for these two */
    struct rows rows;
    struct names cells;
};

/* Cut, with an ellipsis, after about `most` bytes. */
static json_t *json_cut(const char *text, int64_t most)
{
    const int64_t length = (int64_t)strlen(text);
    struct buffer valid = {0};
    int64_t at = 0;
    while (at < length && at < most) {
        int32_t letter;
        const int64_t size = utf8proc_iterate((const uint8_t *)text + at, length - at, &letter);
        buffer_add(&valid, size > 0 ? text + at : "\xef\xbf\xbd", size > 0 ? size : 3);
        at += size > 0 ? size : 1;
    }
    buffer_add(&valid, "\xe2\x80\xa6", at < length ? 3 : 0);
    json_t *string = json_stringn_nocheck(buffer_text(&valid), (size_t)valid.size);
    buffer_free(&valid);
    return string;
}

json_t *json_text(const char *text)
{
    return json_cut(text, INT64_MAX);
}

static bool find_text_column(struct shown_rows *s, struct error *error)
{
    const struct row_records *records = &s->rows.records;
    s->text_column = -1;
    for (int64_t i = 0; records->text && s->text_column < 0 && i < min64(records->count, ROWS_COMPARED); i++) {
        if (!rows_read(&s->rows, i, &s->cells, error))
            return false;
        if (*names_at(records->text, i))
            s->text_column = names_find(&s->cells, names_at(records->text, i));
    }
    s->text_column = s->rows.kind == ROWS_TEXT ? 0 : s->text_column;
    return true;
}

static bool load(struct shown_rows *s, int run, bool has_files, struct error *error)
{
    const char *wanted[] = {ROW_RECORD_NAMES, "fit", has_files ? NULL : "image", NULL};
    struct error absent;
    if (!bundle_load(&s->bundle, scratch_name(run).text, wanted, error))
        return false;
    const struct row_records records = row_records_of(&s->bundle);
    s->images = bundle_get(&s->bundle, "image", &images_record, &absent);
    return rows_open(&s->rows, &records, error) && (!records.pictures || rows_path(&records, 0, error)) &&
           shown_columns_choose(&s->rows, NULL, &s->usual, error) && find_text_column(s, error) &&
           (s->rows.kind != ROWS_TABLE || pixel_table_find(bundle_get(&s->bundle, "fit", &fit_record, &absent),
                                                           s->rows.columns.count, &s->pixels, error));
}

struct shown_rows *shown_rows_open(int run, const struct contents *contents, struct error *error)
{
    struct shown_rows *s;
    if (!ALLOCATE(s, 1, error))
        return NULL;
    pthread_mutex_init(&s->lock, NULL);
    if (load(s, run, contents_find(contents, "file") >= 0, error))
        return s;
    shown_rows_free(s);
    return NULL;
}

static bool has_cells(const struct shown_rows *s)
{
    return s->rows.kind == ROWS_TABLE || s->rows.kind == ROWS_TEXT;
}

/* The id, the label, the text and the picture each have a place of their own on the page. */
static bool is_plain_column(const struct shown_rows *s, int64_t c)
{
    if (c == s->text_column || (s->pixels.is_pixel && s->pixels.is_pixel[c]))
        return false;
    const struct source_table *first = s->rows.tables;
    const int64_t own = first->column[c];
    return own < 0 || (own != first->note.origin.id_column && own != first->note.origin.label_column);
}

/* A column that is not among the usual ones may be an embedding, so it is cut even in full. */
static void describe_cells(const struct shown_rows *s, bool in_full, json_t *card)
{
    json_t *cells = json_array();
    json_int_t more = 0;
    for (int64_t c = 0, next_usual = 0; c < s->cells.count; c++) {
        const bool is_usual = next_usual < s->usual.count && s->usual.at[next_usual] == c;
        next_usual += is_usual;
        if (!is_plain_column(s, c))
            continue;
        const int64_t count = (int64_t)json_array_size(cells);
        if (in_full ? is_usual || count < FULL_COLUMNS : is_usual && count < BRIEF_COLUMNS)
            json_array_append_new(
                cells, json_pack("[oo]", json_text(names_at(&s->rows.columns, c)),
                                 json_cut(names_at(&s->cells, c), in_full && is_usual ? INT64_MAX : BRIEF_BYTES)));
        else
            more++;
    }
    json_object_update_new(card, json_pack("{sosI}", "cells", cells, "more", more));
    if (s->text_column >= 0)
        json_object_set_new(card, "text",
                            json_cut(names_at(&s->cells, s->text_column), in_full ? INT64_MAX : BRIEF_BYTES));
}

void shown_rows_describe(struct shown_rows *s, int64_t row, bool in_full, json_t *card)
{
    struct error error;
    if (s->rows.records.pictures || s->images || s->pixels.is_pixel)
        json_object_set_new(card, "picture", json_true());
    pthread_mutex_lock(&s->lock);
    if (has_cells(s) && rows_read(&s->rows, row, &s->cells, &error))
        describe_cells(s, in_full, card);
    else if (has_cells(s))
        json_object_set_new(card, "trouble", json_text(error.text));
    pthread_mutex_unlock(&s->lock);
}

bool shown_rows_add_text(struct shown_rows *s, int64_t row, struct buffer *text, struct error *error)
{
    pthread_mutex_lock(&s->lock);
    const bool ok = !has_cells(s) || rows_read(&s->rows, row, &s->cells, error);
    for (int64_t c = 0; ok && has_cells(s) && c < s->cells.count; c++)
        if (c == s->text_column || is_plain_column(s, c)) {
            buffer_add(text, "\n", 1);
            buffer_add(text, names_at(&s->cells, c), (int64_t)strlen(names_at(&s->cells, c)));
        }
    pthread_mutex_unlock(&s->lock);
    return ok;
}

static bool picture_of_cells(struct shown_rows *s, int64_t row, int64_t pixels, struct buffer *png, struct error *error)
{
    struct picture picture = {0};
    pthread_mutex_lock(&s->lock);
    bool ok = rows_read(&s->rows, row, &s->cells, error) && pixel_table_picture(&s->pixels, &s->cells, &picture, error);
    pthread_mutex_unlock(&s->lock);
    ok = ok && thumbnail_of_picture(&picture, pixels, png, error);
    free(picture.values);
    return ok;
}

bool shown_rows_picture(struct shown_rows *s, int64_t row, int64_t pixels, struct buffer *png, struct error *error)
{
    struct picture_file file;
    if (s->rows.records.pictures)
        return picture_files_at(s->rows.records.pictures, row, &file, error) &&
               thumbnail_of_file(&file, pixels, png, error);
    if (s->pixels.is_pixel)
        return picture_of_cells(s, row, pixels, png, error);
    if (!s->images)
        return FAIL(error, "the rows have no pictures");
    const struct picture picture = images_view(s->images, row);
    return thumbnail_of_picture(&picture, pixels, png, error);
}

bool shown_rows_have_table(const struct shown_rows *s)
{
    return s->rows.kind != ROWS_UNKNOWN;
}

void shown_rows_free(struct shown_rows *s)
{
    if (!s)
        return;
    rows_free(&s->rows);
    names_free(&s->cells);
    free(s->usual.at);
    free(s->pixels.is_pixel);
    bundle_free(&s->bundle);
    free(s);
}
