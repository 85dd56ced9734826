#include "rows/shown_columns.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "text/vector_cell.h"

#include <ctype.h>
#include <string.h>

enum { ROWS_JUDGED = 20 };
enum column_look { LOOKS_NUMERIC, LOOKS_WORDY, LOOKS_UNREADABLE };

static bool add_span(struct shown_columns *out, int64_t first, int64_t last, struct error *error)
{
    if (!GROW(out->at, out->capacity, out->count + last - first + 2, error))
        return false;
    for (int64_t c = first; c <= last; c++)
        out->at[out->count++] = c;
    return true;
}

static bool judge_columns(struct rows *rows, enum column_look *looks, struct error *error)
{
    struct names cells = {0};
    bool ok = true;
    for (int64_t i = 0; ok && i < min64(rows->records.count, ROWS_JUDGED); i++) {
        ok = rows_read(rows, i, &cells, error);
        for (int64_t c = 0; ok && c < cells.count; c++) {
            double value;
            if (vector_cell_read(names_at(&cells, c), NULL, 0) > USUAL_COLUMNS)
                looks[c] = LOOKS_UNREADABLE;
            else if (looks[c] == LOOKS_NUMERIC && cell_read(cell_of(names_at(&cells, c)), &value) == CELL_WORD)
                looks[c] = LOOKS_WORDY;
        }
    }
    names_free(&cells);
    const struct table_origin *origin = &rows->tables->note.origin;
    for (int64_t c = 0; c < rows->columns.count; c++) {
        const int64_t own = rows->tables->column[c];
        if (own >= 0 && (own == origin->id_column || own == origin->label_column))
            looks[c] = LOOKS_UNREADABLE;
    }
    return ok;
}

static bool choose_unasked(struct rows *rows, struct shown_columns *out, struct error *error)
{
    enum column_look *looks;
    if (rows->kind != ROWS_TABLE)
        return add_span(out, 0, rows->columns.count - 1, error);
    bool ok = ALLOCATE(looks, rows->columns.count, error) && judge_columns(rows, looks, error);
    int64_t room_for_numbers = USUAL_COLUMNS;
    for (int64_t c = 0; ok && c < rows->columns.count; c++)
        room_for_numbers -= looks[c] == LOOKS_WORDY;
    for (int64_t c = 0; ok && c < rows->columns.count && out->count < USUAL_COLUMNS; c++)
        if (looks[c] == LOOKS_WORDY || (looks[c] == LOOKS_NUMERIC && room_for_numbers-- > 0))
            ok = add_span(out, c, c, error);
    free(looks);
    return ok;
}

static int64_t find_named(const struct names *columns, struct cell word)
{
    for (int exact = 1; exact >= 0; exact--)
        for (int64_t c = 0; c < columns->count; c++)
            if ((exact ? strncmp : strncasecmp)(names_at(columns, c), word.text, (size_t)word.length) == 0 &&
                !names_at(columns, c)[word.length])
                return c;
    return -1;
}

static bool add_word(const struct names *columns, struct cell word, struct shown_columns *out, struct error *error)
{
    const int64_t named = find_named(columns, word), count = columns->count;
    if (named >= 0)
        return add_span(out, named, named, error);
    if (cell_equals(word, "all") || cell_equals(word, "last"))
        return add_span(out, cell_equals(word, "all") ? 0 : count - 1, count - 1, error);
    char *end;
    const int64_t first = strtoll(word.text, &end, 10);
    const int64_t last = *end == '-' && isdigit((unsigned char)end[1]) ? strtoll(end + 1, &end, 10) : first;
    if (end == word.text + word.length && first >= 1 && first <= last && last <= count)
        return add_span(out, first - 1, last - 1, error);
    struct buffer some = {0};
    for (int64_t c = 0; c < min64(count, USUAL_COLUMNS); c++)
        buffer_print(&some, "%s%s", c ? ", " : "", shown(names_at(columns, c)).text);
    error_set(error, "--show: there is no column '%s'; the rows have %s%s", cell_shown(word).text, buffer_text(&some),
              count > USUAL_COLUMNS ? " and more" : "");
    buffer_free(&some);
    return false;
}

bool shown_columns_choose(struct rows *rows, const struct names *lists, struct shown_columns *out, struct error *error)
{
    if (!lists || lists->count == 0)
        return choose_unasked(rows, out, error);
    if (rows->kind == ROWS_UNKNOWN)
        return FAIL(error, "--show: this run keeps no table to show; see --keep-rows in seep-pack(1)");
    for (int64_t i = 0; i < lists->count; i++) {
        const char *p = names_at(lists, i), *stops = find_named(&rows->columns, cell_of(p)) >= 0 ? "" : ",";
        do {
            const struct cell word = {p, (int64_t)strcspn(p, stops)};
            if (!add_word(&rows->columns, cell_trimmed(word), out, error))
                return false;
            p += word.length;
        } while (*p++);
    }
    return true;
}
