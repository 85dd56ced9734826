/* The first reading takes every comma and point for a decimal mark. Those that separate thousands are put right here.
 */
#include "frame/frame.h"

#include "table/decimal_marks.h"

#include <math.h>

static bool is_plain(const struct frame_column *column)
{
    return column->role <= ROLE_NUMBER && column->cells.words == 0;
}

/* Stop at the first proof, unless there are commas and so perhaps a conflict. */
static struct decimal_marks find_marks(const struct frame *f, struct table *t, bool has_commas, struct error *error)
{
    struct decimal_marks marks = {0};
    for (table_rewind(t); (has_commas || !marks.point.is_proved) && table_next(t, error);)
        for (int64_t c = 0; c < t->width; c++)
            if (is_plain(&f->columns[c]))
                decimal_marks_see(&marks, t, c);
    return marks;
}

static enum convention saved_mark(const struct frame *f)
{
    for (int64_t c = 0; c < f->width; c++)
        if (is_plain(&f->columns[c]) && f->columns[c].convention && f->columns[c].notation < FIGURE_DATE)
            return f->columns[c].convention;
    return CONVENTION_UNKNOWN;
}

/* Whoever writes 1.200 with three decimals does not write 45 without them. */
static bool mixes_points_with_wholes(const struct frame *f, struct table *t, struct error *error)
{
    enum { POINTED = 1, WHOLE = 2 };
    struct buffer seen = {0};
    bool mixes = false;
    for (int64_t c = 0; c < t->width; c++)
        buffer_add(&seen, "", 1);
    for (table_rewind(t); seen.bytes && !seen.failed && !mixes && table_next(t, error);)
        for (int64_t c = 0; c < t->width; c++)
            if (is_plain(&f->columns[c]) && cell_is_number(t->cells[c])) {
                seen.bytes[c] |= may_group_thousands(cell_trimmed(t->cells[c]), '.') ? POINTED : WHOLE;
                mixes |= seen.bytes[c] == (POINTED | WHOLE);
            }
    mixes |= seen.failed;
    buffer_free(&seen);
    return mixes;
}

static bool refuse_doubt(const struct table *t, const struct decimal_mark *mark, const char *name, struct error *error)
{
    return FAIL(error,
                "%s: %s %" PRId64 ": the %s in '%s' may be a decimal mark or a thousands separator; "
                "give --decimal-mark point or --decimal-mark comma",
                t->name, table_unit(t), mark->line, name, mark->example.text);
}

static bool choose_mark(const struct frame *f, struct table *t, const struct decimal_marks *marks,
                        enum convention *mark, struct error *error)
{
    if (marks->point.is_proved && marks->comma.is_proved)
        return decimal_marks_check(marks, t, error);
    *mark = decimal_marks_proved(marks);
    *mark = *mark ? *mark : f->given_mark ? f->given_mark : saved_mark(f);
    bool has_semicolons = t->splitter.separator == ';';
    if (!*mark && marks->comma.line && (marks->point.line || !has_semicolons))
        return refuse_doubt(t, &marks->comma, "comma", error);
    return *mark || !marks->point.line || !has_semicolons || !mixes_points_with_wholes(f, t, error) ||
           refuse_doubt(t, &marks->point, "point", error);
}

static void regroup(struct frame *f, struct table *t, enum convention mark, double *values, struct error *error)
{
    for (table_rewind(t); table_next(t, error); values += f->width)
        for (int64_t c = 0; c < t->width; c++)
            if (is_plain(&f->columns[c]) &&
                may_group_thousands(cell_trimmed(t->cells[c]), mark == DECIMAL_POINT ? ',' : '.')) {
                values[c] = round(1000 * values[c]);
                f->columns[c].convention = mark;
            }
}

bool frame_settle_marks(struct frame *f, struct table *tables, int64_t count, struct error *error)
{
    bool has_commas = false, has_figures = false;
    for (int64_t c = 0; c < f->width; c++) {
        has_commas |= is_plain(&f->columns[c]) && f->columns[c].cells.commas > 0;
        has_figures |= f->columns[c].role <= ROLE_NUMBER && f->columns[c].cells.figures > 0;
    }
    double *values = f->values.values;
    for (struct table *t = tables; t < tables + count; values += t++->rows * f->width) {
        if (!has_commas && !has_figures && t->splitter.separator != ';' && !f->given_mark && !saved_mark(f))
            continue;
        enum convention mark = CONVENTION_UNKNOWN;
        struct decimal_marks marks = find_marks(f, t, has_commas, error);
        if (table_failed(t) || !choose_mark(f, t, &marks, &mark, error))
            return false;
        if (mark && (mark == DECIMAL_POINT ? marks.comma : marks.point).line)
            regroup(f, t, mark, values, error);
        f->shown_mark = mark ? mark : f->shown_mark;
    }
    return true;
}
