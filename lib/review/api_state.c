/* Where the work stands, and the row to ask next. */
#include "base/memory.h"
#include "base/numbers.h"
#include "review/api.h"

#include <math.h>

enum {
    RANDOM_EVERY = 4, /* a quarter of the questions: 25 checks in 100 answers, at a small cost in learning */
    RECENT_STEPS = 5,
    ROWS_AHEAD = 2 /* the second lets the page fetch its picture early */
};

json_t *class_json(const struct session *s, int32_t class)
{
    return class == UNKNOWN ? json_null() : json_text(names_at(&s->ledger.classes, class));
}

json_t *row_card(const struct session *s, int64_t row, bool in_full)
{
    const struct standing *standing = &s->ledger.rows[row];
    struct row_number room;
    json_t *guesses = json_array();
    for (int64_t rank = 0; rank < (in_full ? MOST_GUESSES : 1); rank++) {
        const struct guess guess = session_guess(s, row, rank);
        if (guess.class != UNKNOWN)
            json_array_append_new(guesses, json_pack("{sosf}", "label", class_json(s, guess.class), "chance",
                                                     round(1e4 * guess.chance) / 1e4));
    }
    json_t *card =
        json_pack("{sIsososbso}", "row", (json_int_t)row, "id", json_text(row_id(s->ids.ids, row, &room)), "label",
                  class_json(s, standing->label), "skipped", standing->asked == ASKED_SKIPPED, "guesses", guesses);
    shown_rows_describe(s->shown, row, in_full, card);
    return card;
}

struct class_count {
    json_int_t given, inferred;
};

static bool add_counts(const struct session *s, json_t *state, struct error *error)
{
    struct class_count *of;
    json_int_t given = 0, skipped = 0, random = 0;
    if (!ALLOCATE(of, s->ledger.classes.count, error))
        return false;
    for (int64_t i = 0; i < s->ids.rows; i++) {
        const struct standing *standing = &s->ledger.rows[i];
        const int32_t likeliest = session_guess(s, i, 0).class;
        skipped += standing->asked == ASKED_SKIPPED;
        if (standing->label != UNKNOWN) {
            given++;
            random += standing->asked == ASKED_RANDOM;
            of[standing->label].given++;
        } else if (likeliest != UNKNOWN) {
            of[likeliest].inferred++;
        }
    }
    json_t *classes = json_array();
    for (int32_t c = 0; c < s->ledger.classes.count; c++)
        if (of[c].given > 0)
            json_array_append_new(classes, json_pack("{sosisIsI}", "label", class_json(s, c), "number", c, "given",
                                                     of[c].given, "inferred", of[c].inferred));
    json_object_update_new(
        state, json_pack("{sIsIsIso}", "given", given, "skipped", skipped, "random", random, "classes", classes));
    free(of);
    return true;
}

bool api_state(struct exchange *x)
{
    struct session *s = x->session;
    struct error trouble;
    const char *failure = !session_refresh(s, &trouble) ? trouble.text : s->failure.text;
    json_t *recent = json_array();
    for (int64_t k = s->history.count - 1; k >= max64(0, s->history.count - RECENT_STEPS); k--)
        json_array_append(recent, s->history.steps[k].summary);
    x->json = json_pack(
        "{sososIsIsIsbsososO?soso}", "run", json_text(s->run_name), "answers", json_text(s->ledger.file.path), "rows",
        (json_int_t)s->ids.rows, "revision", (json_int_t)s->ledger.revision, "edition", (json_int_t)s->edition, "busy",
        s->is_wanted || s->is_learning, "failure", json_text(failure), "hunted", class_json(s, s->hunted), "estimate",
        s->estimate, "trend", json_copy(s->trend), "recent", recent);
    return add_counts(s, x->json, &x->error);
}

/* The next open row of a list from *place on, other than `taken`; or -1. */
static int64_t next_open(const struct session *s, const struct row_list *list, int64_t *place, int64_t taken)
{
    while (*place < list->count) {
        const int64_t row = list->at[(*place)++].row;
        if (row != taken && ledger_is_open(&s->ledger, row))
            return row;
    }
    return -1;
}

bool api_next(struct exchange *x)
{
    const struct session *s = x->session;
    const struct row_list *lists[] = {[ASKED_PICKED] = &s->picks, [ASKED_RANDOM] = &s->randoms};
    int64_t asked = 0, open = 0, places[2] = {0}, row = -1;
    for (int64_t i = 0; i < s->ids.rows; i++) {
        asked += s->ledger.rows[i].asked != UNKNOWN;
        open += ledger_is_open(&s->ledger, i);
    }
    json_t *rows = json_array();
    for (int64_t turn = asked + 1; turn <= asked + ROWS_AHEAD; turn++) {
        /* There is nothing to check before there are two classes, and a hunt is not to be interrupted. */
        const bool checks = turn % RANDOM_EVERY == 0 && s->model.classes.count > 1 && s->hunted == UNKNOWN;
        const int64_t taken = row;
        int kind = checks ? ASKED_RANDOM : ASKED_PICKED;
        if ((row = next_open(s, lists[kind], &places[kind], taken)) < 0 && s->hunted == UNKNOWN) {
            kind = checks ? ASKED_PICKED : ASKED_RANDOM;
            row = next_open(s, lists[kind], &places[kind], taken);
        }
        if (row < 0)
            break;
        json_t *card = row_card(s, row, true);
        json_object_set_new(card, "asked", json_string(asked_names[kind]));
        json_array_append_new(rows, card);
    }
    x->json = json_pack("{sosI}", "rows", rows, "open", (json_int_t)open);
    return true;
}
