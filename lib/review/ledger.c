#include "review/ledger.h"

#include "base/memory.h"
#include "matrix/limits.h"
#include "text/quote.h"

#include <string.h>

static const struct standing untouched = {.label = UNKNOWN, .asked = UNKNOWN};

static bool intern(struct ledger *ledger, struct cell name, int32_t *class, struct error *error)
{
    int64_t place = UNKNOWN;
    const bool ok = name_index_intern(&ledger->index, &ledger->classes, name.text, name.length, &place, error);
    *class = (int32_t)place;
    return ok;
}

bool ledger_class(struct ledger *ledger, const char *name, int32_t *class, struct error *error)
{
    return intern(ledger, cell_of(name), class, error);
}

int32_t ledger_find_class(const struct ledger *ledger, const char *name)
{
    return name ? (int32_t)name_index_find(&ledger->index, &ledger->classes, name, (int64_t)strlen(name)) : UNKNOWN;
}

bool find_written_id(const struct id_lookup *ids, struct cell id, int64_t *row, struct error *error)
{
    *row = id_lookup_find(ids, cell_unguarded(id));
    return *row >= 0 || id_lookup_require(ids, id, row, error);
}

static void apply(struct standing *s, int32_t label, int32_t asked)
{
    if (label != UNKNOWN) {
        s->is_confirmed = label == s->label;
        s->label = label;
        s->asked = asked != UNKNOWN && asked != ASKED_SKIPPED ? asked : s->asked == ASKED_SKIPPED ? UNKNOWN : s->asked;
    } else if (asked != ASKED_SKIPPED) {
        *s = untouched;
    } else if (s->label == UNKNOWN) {
        s->asked = ASKED_SKIPPED;
    }
}

static bool read_line(struct ledger *ledger, const struct splitter *s, struct error *error)
{
    if (s->count != ANSWER_CELLS)
        return FAIL(error, "there are %" PRId64 " cells, and not the three of id,label,asked", s->count);
    const struct cell name = cell_unguarded(s->cells[AT_LABEL]);
    int32_t label = UNKNOWN, asked = asked_named(s->cells[AT_ASKED]);
    int64_t row;
    if (asked == UNKNOWN && s->cells[AT_ASKED].length > 0)
        return FAIL(error, "`asked` is '%s', but takes picked, random or skipped", cell_shown(s->cells[AT_ASKED]).text);
    if (!find_written_id(ledger->ids, s->cells[AT_ID], &row, error) ||
        (name.length > 0 && !intern(ledger, name, &label, error)))
        return false;
    apply(&ledger->rows[row], label, asked);
    ledger->rows[row].turn = ++ledger->turns;
    return true;
}

static bool read_lines(struct ledger *ledger, struct text_place from, struct error *error)
{
    struct splitter s = {.next = from, .separator = ledger->file.separator};
    bool ok = true;
    while (ok && splitter_next(&s, error))
        ok = splitter_used(&s) == 0 || read_line(ledger, &s, error);
    ok = (ok && !s.failed) || FAIL_IN(error, "%s, line %" PRId64, ledger->file.path, s.row.line);
    splitter_free(&s);
    ledger->revision++;
    return ok;
}

static bool start_from_run(struct ledger *ledger, struct error *error)
{
    const struct labels *y = ledger->y, *asked = ledger->asked;
    ledger->turns = 0;
    for (int64_t i = 0; i < ledger->ids->rows; i++) {
        struct standing *s = &ledger->rows[i];
        *s = untouched;
        if (y && y->label[i] != UNKNOWN && !ledger_class(ledger, names_at(&y->classes, y->label[i]), &s->label, error))
            return false;
        if (asked && asked->label[i] != UNKNOWN)
            s->asked = asked_named(cell_of(names_at(&asked->classes, asked->label[i])));
    }
    return true;
}

bool ledger_open(struct ledger *ledger, const char *path, struct error *error)
{
    const bool ok = (ledger->rows || ALLOCATE(ledger->rows, ledger->ids->rows, error)) &&
                    answers_file_open(&ledger->file, path, error) && start_from_run(ledger, error) &&
                    read_lines(ledger, ledger->file.body, error);
    if (!ok)
        answers_file_close(&ledger->file);
    return ok;
}

bool ledger_refresh(struct ledger *ledger, bool *has_changed, struct error *error)
{
    *has_changed = false;
    if (!answers_file_check(&ledger->file, has_changed, error))
        return false;
    if (!*has_changed)
        return true;
    answers_file_close(&ledger->file);
    return ledger_open(ledger, ledger->file.path, error);
}

static void write_line(const struct ledger *ledger, int64_t row, int32_t label, int32_t asked, FILE *out)
{
    struct row_number room;
    quote_cell(out, row_id(ledger->ids->ids, row, &room));
    putc(ledger->file.separator, out);
    if (label != UNKNOWN)
        quote_cell(out, names_at(&ledger->classes, label));
    fprintf(out, "%c%s\n", ledger->file.separator, asked == UNKNOWN ? "" : asked_names[asked]);
}

/* The fewest lines that lead from what stands to what is wanted. Only taking an answer back clears its mark. */
static void write_change(const struct ledger *ledger, const struct change *change, FILE *out)
{
    struct standing now = ledger->rows[change->row], to = change->to;
    const bool is_marked = now.asked != UNKNOWN && now.asked != ASKED_SKIPPED;
    if (to.label == UNKNOWN ? now.label != UNKNOWN || to.asked != ASKED_SKIPPED
                            : (is_marked && to.asked == UNKNOWN) || (now.label == to.label && !to.is_confirmed)) {
        write_line(ledger, change->row, UNKNOWN, UNKNOWN, out);
        now = untouched;
    }
    if (to.label == UNKNOWN ? to.asked == ASKED_SKIPPED : now.label != to.label)
        write_line(ledger, change->row, to.label, to.asked, out);
    if (to.label != UNKNOWN && to.is_confirmed)
        write_line(ledger, change->row, to.label, to.asked, out);
}

bool ledger_commit(struct ledger *ledger, const struct change *changes, int64_t count, struct error *error)
{
    char *lines = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&lines, &size);
    for (int64_t k = 0; out && k < count; k++)
        write_change(ledger, &changes[k], out);
    const bool is_written = out && !ferror(out);
    const bool ok = ((out && fclose(out) == 0 && is_written) || FAIL(error, "out of memory")) &&
                    answers_file_append(&ledger->file, lines, (int64_t)size, error) &&
                    read_lines(ledger, (struct text_place){lines, 1}, error);
    free(lines);
    return ok;
}

void ledger_free(struct ledger *ledger)
{
    answers_file_close(&ledger->file);
    free(ledger->rows);
    names_free(&ledger->classes);
    name_index_free(&ledger->index);
}
