/* Requests that look at rows: one, a page of a list, the map, or the whole table. */
#include "base/memory.h"
#include "base/numbers.h"
#include "review/api.h"
#include "review/learner.h"
#include "review/scratch.h"
#include "review/word_search.h"

#include <math.h>
#include <string.h>

enum { PAGE_ROWS = 48, SMALL_PICTURE = 320 * 240, FULL_PICTURE = 1280 * 960 };

#define MOST_AUDITED "2000"

/* Most labels that the others contradict are right, and their rows merely hard. */
static const double WORTH_A_LOOK = 0.05;

/* A whole number in the query, below `limit`. If it is absent it is 0. */
static bool asked_number(struct exchange *x, const char *name, int64_t limit, int64_t *number)
{
    const char *text = asked_text(x, name);
    char *end = "";
    *number = text ? strtoll(text, &end, 10) : 0;
    return (end != text && !*end && *number >= 0 && *number < limit) ||
           REFUSE(x, MHD_HTTP_BAD_REQUEST, "`%s` must be a number from 0 to %" PRId64, name, limit - 1);
}

static bool asks(const struct exchange *x, const char *name, const char *word)
{
    return asked_text(x, name) && strcmp(asked_text(x, name), word) == 0;
}

bool api_row(struct exchange *x)
{
    struct session *s = x->session;
    int64_t row;
    if (!asked_number(x, "row", s->ids.rows, &row))
        return false;
    pthread_mutex_lock(&s->lock);
    x->json = row_card(s, row, true);
    pthread_mutex_unlock(&s->lock);
    return true;
}

static bool add_row(struct row_list *list, int64_t row, double key, struct error *error)
{
    if (!GROW(list->at, list->capacity, list->count + 1, error))
        return false;
    list->at[list->count++] = (struct listed_row){.row = row, .x = key};
    return true;
}

/* Reply with the page of the list that was asked for, and free the list. `suggested` may be NULL. */
static bool reply_with_page(struct exchange *x, struct row_list *list, const struct names *suggested, bool ok)
{
    struct session *s = x->session;
    int64_t page;
    if (ok && (ok = asked_number(x, "page", MOST_ROWS, &page))) {
        page = max64(0, min64(page, ceil_div(list->count, PAGE_ROWS) - 1));
        json_t *rows = json_array();
        pthread_mutex_lock(&s->lock);
        for (int64_t k = page * PAGE_ROWS; k < min64(list->count, (page + 1) * PAGE_ROWS); k++) {
            json_t *card = row_card(s, list->at[k].row, false);
            if (suggested)
                json_object_set_new(card, "suggested", json_text(names_at(suggested, (int64_t)list->at[k].x)));
            json_array_append_new(rows, card);
        }
        pthread_mutex_unlock(&s->lock);
        x->json = json_pack("{sIsIsiso}", "total", (json_int_t)list->count, "page", (json_int_t)page, "size", PAGE_ROWS,
                            "rows", rows);
    }
    free(list->at);
    return ok;
}

static int compare_keys(const void *a, const void *b)
{
    const struct listed_row *first = a, *second = b;
    return first->x != second->x ? compare_doubles(&first->x, &second->x) : compare_int64s(&first->row, &second->row);
}

/* A class's inferred rows, surest or least sure first; or the given or skipped ones, latest first. */
bool api_class(struct exchange *x)
{
    struct session *s = x->session;
    const bool given = asks(x, "show", "given"), skipped = asks(x, "show", "skipped");
    const double sign = asks(x, "show", "doubtful") ? 1 : -1;
    struct row_list list = {0};
    bool ok = true;
    pthread_mutex_lock(&s->lock);
    const int32_t class = ledger_find_class(&s->ledger, asked_text(x, "label"));
    for (int64_t i = 0; ok && (skipped || class != UNKNOWN) && i < s->ids.rows; i++) {
        const struct standing *standing = &s->ledger.rows[i];
        const struct guess guess = session_guess(s, i, 0);
        if (skipped ? standing->asked == ASKED_SKIPPED
            : given ? standing->label == class
                    : standing->label == UNKNOWN && guess.class == class)
            ok = add_row(&list, i, given || skipped ? -standing->turn : sign * guess.chance, &x->error);
    }
    pthread_mutex_unlock(&s->lock);
    if (list.count > 0)
        qsort(list.at, (size_t)list.count, sizeof *list.at, compare_keys);
    return reply_with_page(x, &list, NULL, ok);
}

bool api_search(struct exchange *x)
{
    const struct session *s = x->session;
    struct word_search search = {0};
    struct row_list list = {0};
    struct buffer text = {0};
    bool ok = word_search_start(&search, asked_text(x, "words") ? asked_text(x, "words") : "", &x->error);
    for (int64_t i = 0; ok && search.words.count > 0 && i < s->ids.rows && !s->stop; i++) {
        struct row_number room;
        const char *id = row_id(s->ids.ids, i, &room);
        buffer_truncate(&text, 0);
        buffer_add(&text, id, (int64_t)strlen(id));
        ok = shown_rows_add_text(s->shown, i, &text, &x->error) &&
             (!word_search_matches(&search, buffer_text(&text)) || add_row(&list, i, 0, &x->error));
    }
    ok = ok && buffer_check(&text, &x->error) && buffer_check(&search.folded, &x->error);
    word_search_free(&search);
    buffer_free(&text);
    return reply_with_page(x, &list, NULL, ok);
}

/* Labels that audit would change, unless they have been given twice or changed since. */
bool api_audit(struct exchange *x)
{
    struct session *s = x->session;
    struct row_list audited = {0}, list = {0};
    struct names suggested = {0};
    struct call call = {{"audit", "--show=none", "-n", MOST_AUDITED}, .stop = &s->stop};
    pthread_mutex_lock(&s->lock);
    const bool has_classes = s->model.classes.count > 1;
    call.input = has_classes ? scratch_share(s->model.run, &x->error) : -1;
    pthread_mutex_unlock(&s->lock);
    bool ok = !has_classes || (call.input >= 0 && call_for_rows(&call, &s->ids, &audited, &suggested, &x->error));
    scratch_close(call.input);
    pthread_mutex_lock(&s->lock);
    for (int64_t k = 0; ok && k < audited.count; k++) {
        const struct standing *standing = &s->ledger.rows[audited.at[k].row];
        const int32_t other = ledger_find_class(&s->ledger, names_at(&suggested, k));
        if (standing->label != UNKNOWN && !standing->is_confirmed && other != UNKNOWN && other != standing->label &&
            audited.at[k].score >= WORTH_A_LOOK)
            ok = add_row(&list, audited.at[k].row, (double)k, &x->error);
    }
    pthread_mutex_unlock(&s->lock);
    ok = reply_with_page(x, &list, &suggested, ok);
    free(audited.at);
    names_free(&suggested);
    return ok;
}

/* The graph never changes, so the places are drawn once. The colours are today's. */
bool api_map(struct exchange *x)
{
    struct session *s = x->session;
    const struct call call = {{"draw", "--format", "csv"}, s->run, .stop = &s->stop};
    pthread_mutex_lock(&s->map_lock);
    const bool ok = s->map.count > 0 || call_for_rows(&call, &s->ids, &s->map, NULL, &x->error);
    s->map.count = ok ? s->map.count : 0;
    json_t *points = json_array();
    pthread_mutex_lock(&s->lock);
    for (int64_t k = 0; k < s->map.count; k++) {
        const struct listed_row *point = &s->map.at[k];
        const int32_t label = s->ledger.rows[point->row].label;
        const struct guess guess = label == UNKNOWN ? session_guess(s, point->row, 0) : (struct guess){label, 1};
        json_array_append_new(points, json_pack("[Iffifb]", (json_int_t)point->row, point->x, point->y, guess.class,
                                                round(100.0 * guess.chance) / 100, label != UNKNOWN));
    }
    pthread_mutex_unlock(&s->lock);
    pthread_mutex_unlock(&s->map_lock);
    x->json = points;
    return ok;
}

bool api_picture(struct exchange *x)
{
    const struct session *s = x->session;
    int64_t row;
    x->type = "image/png";
    if (!asked_number(x, "row", s->ids.rows, &row))
        return false;
    x->status = MHD_HTTP_NOT_FOUND;
    return shown_rows_picture(s->shown, row, asks(x, "size", "small") ? SMALL_PICTURE : FULL_PICTURE, &x->bytes,
                              &x->error);
}

bool api_download(struct exchange *x)
{
    struct session *s = x->session;
    const char *words[4] = {0}, **word = words;
    char share[24];
    int64_t precision, revision;
    if (!asked_number(x, "precision", 100, &precision))
        return false;
    snprintf(share, sizeof share, "%g", (double)precision / 100);
    if (shown_rows_have_table(s->shown))
        *word++ = "--append";
    if (precision > 0) {
        *word++ = "--precision";
        *word++ = share;
    }
    x->type = "text/csv; charset=utf-8";
    return (x->file = label_with_answers(s, words, &revision, &x->error)) >= 0;
}
