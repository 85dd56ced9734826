#include "advise/advice_file.h"

#include "base/memory.h"
#include "rows/shown_columns.h"
#include "text/quote.h"

#include <math.h>

#define OWN_COLUMNS "id|label|suggested|score|given|class_1|score_1|class_2|score_2|class_3|score_3|"

enum {
    LIKELIEST = 3,
    LONGEST_CELL = 2000, /* bytes, unless the columns were asked for */
};

struct writing {
    FILE *out;
    const struct advice_file *file;
    struct rows rows;
    struct shown_columns columns;
    struct names cells;
    struct buffer text;
    double *scores; /* of one row; -INFINITY for a class that is not to be named */
};

static void write_class(const struct writing *w, int32_t class)
{
    putc(',', w->out);
    if (class != UNKNOWN)
        quote_cell(w->out, names_at(&w->file->y->classes, class));
}

/* A known row's own scores only repeat its label. */
static void find_scores(const struct writing *w, int64_t row, int64_t classes)
{
    const struct scores *f = w->file->f;
    const struct matrix *left_out = w->file->left_out;
    const bool is_known = w->file->y->label[row] != UNKNOWN;
    const bool was_left_out = is_known && left_out && left_out->columns == classes && row < left_out->rows;
    if (was_left_out)
        matrix_rows_f64(left_out, row, 1, w->scores);
    for (int64_t c = 0; c < classes; c++)
        if (!is_known && f && f->reached[row])
            w->scores[c] = scores_at(f, 0, row, c);
        else if (!was_left_out || w->scores[c] == 0)
            w->scores[c] = -INFINITY;
}

static void write_likeliest(const struct writing *w, const struct advice_row *line)
{
    const int64_t classes = w->file->y ? w->file->y->classes.count : 0;
    if (classes > 0)
        find_scores(w, line->row, classes);
    for (int k = 0; k < LIKELIEST; k++) {
        int32_t best = UNKNOWN;
        for (int32_t c = 0; c < classes; c++)
            if (w->scores[c] > (best == UNKNOWN ? -INFINITY : w->scores[best]))
                best = c;
        write_class(w, best == UNKNOWN && k == 0 ? line->suggested : best);
        putc(',', w->out);
        if (best != UNKNOWN) {
            fprintf(w->out, "%.3g", w->scores[best]);
            w->scores[best] = -INFINITY;
        }
    }
}

/* Control characters become spaces, so that a row is one line and cannot drive a terminal. */
static void write_shown(struct writing *w, const char *prefix, const char *text)
{
    const bool is_whole = w->rows.kind == ROWS_PICTURES || (w->file->show && w->file->show->count > 0);
    buffer_truncate(&w->text, 0);
    buffer_print(&w->text, "%s", prefix);
    for (; *text && (is_whole || w->text.size < LONGEST_CELL || (*text & 0xc0) == 0x80); text++)
        buffer_add(&w->text, (unsigned char)*text < ' ' || *text == '\177' ? " " : text, 1);
    buffer_print(&w->text, "%s", *text ? "..." : "");
    putc(',', w->out);
    quote_cell(w->out, buffer_text(&w->text));
}

static void write_header(struct writing *w)
{
    fprintf(w->out, "id,label,suggested,score%s", w->file->kind == ADVICE_AUDIT ? ",given" : "");
    for (int k = 1; k <= LIKELIEST; k++)
        fprintf(w->out, ",class_%d,score_%d", k, k);
    for (int64_t k = 0; k < w->columns.count; k++) {
        const char *name = names_at(&w->rows.columns, w->columns.at[k]);
        write_shown(w, cell_is_among(cell_trimmed(cell_of(name)), OWN_COLUMNS) ? "row_" : "", name);
    }
    putc('\n', w->out);
}

static bool write_line(struct writing *w, const struct advice_row *line, struct error *error)
{
    struct row_number room;
    if (!rows_read(&w->rows, line->row, &w->cells, error))
        return false;
    quote_cell(w->out, row_id(w->file->records.ids, line->row, &room));
    write_class(w, line->label);
    write_class(w, line->suggested);
    putc(',', w->out);
    if (w->file->kind != ADVICE_RANDOM)
        fprintf(w->out, "%.6g", line->score);
    if (w->file->kind == ADVICE_AUDIT)
        write_class(w, line->label);
    write_likeliest(w, line);
    for (int64_t k = 0; k < w->columns.count; k++)
        write_shown(w, "", names_at(&w->cells, w->columns.at[k]));
    putc('\n', w->out);
    return buffer_check(&w->text, error);
}

bool advice_file_write(FILE *out, const struct advice_file *file, const struct advice *advice, struct error *error)
{
    struct writing w = {.out = out, .file = file};
    bool ok = check_one_trial(file->y, error) && (!file->f || scores_check_labels(file->f, file->y, error)) &&
              ALLOCATE(w.scores, file->y ? file->y->classes.count : 0, error) &&
              (rows_open(&w.rows, &file->records, error) ||
               FAIL(error, "%s; --show none lists the rows without it", error->text)) &&
              shown_columns_choose(&w.rows, file->show, &w.columns, error);
    for (int64_t k = 0; ok && w.rows.kind == ROWS_PICTURES && k < advice->count; k++)
        ok = rows_path(&file->records, advice->at[k].row, error);
    if (ok)
        write_header(&w);
    for (int64_t k = 0; ok && k < advice->count; k++)
        ok = write_line(&w, &advice->at[k], error);
    rows_free(&w.rows);
    free(w.columns.at);
    names_free(&w.cells);
    buffer_free(&w.text);
    free(w.scores);
    return ok;
}
