/* Requests that change something. An answer is on the disk before its reply is sent. */
#include "base/memory.h"
#include "base/numbers.h"
#include "review/api.h"

#include <string.h>

enum { LONGEST_NEW_CLASS = 200 }; /* bytes */

static bool take_class(struct exchange *x, const char *name, int32_t *class)
{
    struct ledger *ledger = &x->session->ledger;
    if ((*class = ledger_find_class(ledger, name)) != UNKNOWN)
        return true;
    const int64_t length = name ? (int64_t)strlen(name) : 0;
    bool is_plain = length > 0 && cell_trimmed(cell_of(name)).length == length;
    for (int64_t i = 0; i < length; i++)
        is_plain &= (unsigned char)name[i] >= ' ';
    if (!is_plain || length > LONGEST_NEW_CLASS)
        return REFUSE(x, MHD_HTTP_BAD_REQUEST,
                      "a class needs a name of one line, of up to %d bytes, with no space around it",
                      LONGEST_NEW_CLASS);
    if (ledger->classes.count >= MOST_CLASSES)
        return REFUSE(x, MHD_HTTP_BAD_REQUEST, "there are more classes than the limit of %d", MOST_CLASSES);
    return ledger_class(ledger, name, class, &x->error);
}

static bool refuse_unsaved(struct exchange *x)
{
    x->status = MHD_HTTP_INSUFFICIENT_STORAGE;
    return false;
}

static bool refresh(struct exchange *x)
{
    return session_refresh(x->session, &x->error) || refuse_unsaved(x);
}

static bool commit(struct exchange *x, const struct change *changes, int64_t count, json_t *summary)
{
    struct session *s = x->session;
    json_object_set_new(summary, "count", json_integer(count));
    if (!history_commit(&s->history, &s->ledger, changes, count, summary, &x->error))
        return refuse_unsaved(x);
    session_wake(s);
    return api_state(x);
}

/* `was` is the label that the page showed, so that no tab overwrites an answer that it has not seen. */
static bool read_change(struct exchange *x, const json_t *answer, struct change *change)
{
    const struct session *s = x->session;
    json_int_t row;
    json_t *name, *was = NULL;
    const char *how = "";
    if (json_unpack((json_t *)answer, "{sIsos?os?s}", "row", &row, "label", &name, "was", &was, "asked", &how) != 0 ||
        row < 0 || row >= s->ids.rows)
        return REFUSE(x, MHD_HTTP_BAD_REQUEST, "an answer needs a row of this run, and a label or null");
    int32_t label = UNKNOWN, asked = *how ? asked_named(cell_of(how)) : json_is_null(name) ? UNKNOWN : ASKED_PICKED;
    if (*how && (asked == UNKNOWN || json_is_null(name) != (asked == ASKED_SKIPPED)))
        return REFUSE(x, MHD_HTTP_BAD_REQUEST, "a row is picked or random with a label, or skipped without one");
    const struct standing now = s->ledger.rows[row];
    struct row_number room;
    if (now.label != ledger_find_class(&s->ledger, json_string_value(was)) ||
        (now.label != UNKNOWN && asked == ASKED_SKIPPED))
        return REFUSE(x, MHD_HTTP_CONFLICT, "row %s has been answered elsewhere, so this answer was not taken",
                      shown(row_id(s->ids.ids, row, &room)).text);
    if (!json_is_null(name) && !take_class(x, json_string_value(name), &label))
        return false;
    /* A correction keeps the mark of how the row was first asked. */
    const bool corrects = label != UNKNOWN && now.label != UNKNOWN;
    *change =
        (struct change){row, {label, corrects ? now.asked : asked, .is_confirmed = corrects && label == now.label}};
    return true;
}

static int compare_changes(const void *a, const void *b)
{
    return compare_int64s(&((const struct change *)a)->row, &((const struct change *)b)->row);
}

static bool read_changes(struct exchange *x, const json_t *answers, struct change *changes, int64_t count)
{
    for (int64_t k = 0; k < count; k++)
        if (!read_change(x, json_array_get(answers, (size_t)k), &changes[k]))
            return false;
    qsort(changes, (size_t)count, sizeof *changes, compare_changes);
    for (int64_t k = 1; k < count; k++)
        if (changes[k].row == changes[k - 1].row)
            return REFUSE(x, MHD_HTTP_BAD_REQUEST, "a row is listed twice");
    return true;
}

static json_t *summarise(const struct session *s, const struct change *changes, int64_t count)
{
    struct row_number room;
    bool is_mixed = false;
    for (int64_t k = 1; k < count; k++)
        is_mixed |= changes[k].to.label != changes->to.label;
    return json_pack("{sIsososs?sb}", "row", (json_int_t)changes->row, "id",
                     json_text(row_id(s->ids.ids, changes->row, &room)), "label", class_json(s, changes->to.label),
                     "asked", changes->to.asked == UNKNOWN ? NULL : asked_names[changes->to.asked], "mixed", is_mixed);
}

bool api_answer(struct exchange *x)
{
    const json_t *answers = json_object_get(x->asked, "answers");
    const int64_t count = (int64_t)json_array_size(answers);
    struct change *changes = NULL;
    const bool ok = (count > 0 || REFUSE(x, MHD_HTTP_BAD_REQUEST, "there must be a list of answers")) && refresh(x) &&
                    ALLOCATE(changes, count, &x->error) && read_changes(x, answers, changes, count) &&
                    commit(x, changes, count, summarise(x->session, changes, count));
    free(changes);
    return ok;
}

/* Merging is renaming to a name that is in use. */
bool api_rename(struct exchange *x)
{
    struct session *s = x->session;
    int32_t from = ledger_find_class(&s->ledger, asked_text(x, "from")), to;
    struct change *changes = NULL;
    int64_t count = 0, capacity = 0;
    bool ok = refresh(x) && take_class(x, asked_text(x, "to"), &to);
    for (int64_t i = 0; ok && from != UNKNOWN && from != to && i < s->ids.rows; i++)
        if (s->ledger.rows[i].label == from && (ok = GROW(changes, capacity, count + 1, &x->error)))
            changes[count++] = (struct change){i, {.label = to, .asked = s->ledger.rows[i].asked}};
    ok = ok && (count > 0 || REFUSE(x, MHD_HTTP_CONFLICT, "no row would change its class"));
    if (ok && s->hunted == from)
        s->hunted = UNKNOWN;
    ok = ok && commit(x, changes, count, json_pack("{soso}", "from", class_json(s, from), "label", class_json(s, to)));
    free(changes);
    return ok;
}

bool api_undo(struct exchange *x)
{
    struct session *s = x->session;
    if (!refresh(x))
        return false;
    if (!json_equal(json_object_get(history_last(&s->history), "step"), json_object_get(x->asked, "step")))
        return REFUSE(x, MHD_HTTP_CONFLICT, "that is no longer the last change, so nothing was undone");
    if (!history_undo(&s->history, &s->ledger, &x->error))
        return refuse_unsaved(x);
    session_wake(s);
    return api_state(x);
}

bool api_hunt(struct exchange *x)
{
    struct session *s = x->session;
    s->hunted = ledger_find_class(&s->ledger, asked_text(x, "label"));
    s->picks.count = 0;
    return api_retry(x);
}

bool api_retry(struct exchange *x)
{
    session_wake(x->session);
    return api_state(x);
}
