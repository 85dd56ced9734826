/* What a column of words is, judged by its values; and the texts of the rows. */
#include "pack/frame.h"

#include "base/numbers.h"
#include "text/prose.h"

enum { VALUES_JUDGED = 1000 };

bool column_has_many_values(const struct frame_column *column)
{
    const struct labels *categories = &column->categories;
    int64_t values = categories->classes.count - (column->cells.missing > 0),
            cells = categories->rows - column->cells.missing;
    return values >= FEW_CATEGORIES || (values > 10 && 2 * values > cells) || (values > 3 && values == cells);
}

/* A few phrases that repeat, such as "neither agree nor disagree", are categories unless the name says otherwise. */
bool frame_holds_sentences(const struct frame *f, int64_t c)
{
    const struct names *values = &f->columns[c].categories.classes;
    struct word_counts counts = {0};
    int64_t judged = min64(values->count, VALUES_JUDGED);
    for (int64_t i = 0; i < judged; i++)
        if (*names_at(values, i * values->count / judged))
            word_counts_add(&counts, cell_of(names_at(values, i * values->count / judged)));
    bool is_named = cell_is_among(cell_of(frame_name(f, c)), TEXT_WORDS), is_prose = word_counts_are_prose(&counts);
    if (column_has_many_values(&f->columns[c]))
        return is_named || is_prose;
    return is_prose && (is_named || f->width == 1 || values->count == f->values.rows);
}

bool frame_join_texts(const struct frame *f, struct names *texts, struct error *error)
{
    struct buffer text = {0};
    bool ok = true, has_text = frame_column_with_role(f, ROLE_TEXT) >= 0;
    for (int64_t i = 0; ok && has_text && i < f->values.rows; i++) {
        buffer_truncate(&text, 0);
        for (int64_t c = 0; c < f->width; c++) {
            const struct labels *values = &f->columns[c].categories;
            const char *part = f->columns[c].role == ROLE_TEXT ? names_at(&values->classes, values->label[i]) : "";
            buffer_add(&text, "\n", text.size > 0 && *part);
            buffer_add(&text, part, cell_of(part).length);
        }
        ok = (buffer_check(&text, error) && names_add(texts, buffer_text(&text), error)) ||
             FAIL_IN(error, "%s: row %" PRId64, f->name, i + 1);
    }
    buffer_free(&text);
    return ok;
}
