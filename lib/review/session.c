#include "review/session.h"

#include "advise/advice.h"
#include "base/report.h"
#include "review/scratch.h"

#include <stdlib.h>
#include <string.h>

static bool load(struct session *s, struct error *error)
{
    static const char *const wanted[] = {"id", "y", "asked", NULL};
    if (bundle_load(&s->bundle, scratch_name(s->run).text, wanted, error))
        return true;
    const char *cause = strstr(error->text, ": ");
    return FAIL(error, "%s%s; review takes what `seep label DATA --save RUN` saved", s->run_name, cause ? cause : "");
}

static bool has(const struct session *s, const char *record)
{
    return contents_find(&s->bundle.contents, record) >= 0;
}

/* A stream straight from pack gets its graph once, and not in every round. */
static bool add_graph(struct session *s, struct error *error)
{
    notice("%s has no graph yet, so one is being built", s->run_name);
    const struct call call = {{"label", "--save", "/dev/stdout", "-o", "/dev/null"}, s->run, .stop = &s->stop};
    const int built = call_run(&call, error);
    scratch_close(s->run);
    s->run = built;
    return built >= 0;
}

static bool open_run(struct session *s, struct error *error)
{
    if ((s->run = scratch_copy_of(s->run_name, error)) < 0 || !load(s, error))
        return false;
    const struct names *ids = has(s, "id") ? bundle_get(&s->bundle, "id", &names_record, error) : &s->no_ids;
    s->ledger.ids = &s->ids;
    s->has_pool = has(s, "left-out");
    return ids && (!has(s, "y") || (s->ledger.y = bundle_get(&s->bundle, "y", &labels_record, error))) &&
           (!has(s, "asked") || (s->ledger.asked = bundle_get(&s->bundle, "asked", &labels_record, error))) &&
           check_one_trial(s->ledger.y, error) && id_lookup_create(&s->ids, s->bundle.contents.rows, ids, error) &&
           (s->shown = shown_rows_open(s->run, &s->bundle.contents, error)) && (has(s, "W") || add_graph(s, error));
}

bool session_open(struct session *s, const char *run, const char *answers, struct error *error)
{
    *s = (struct session){.run_name = run,
                          .stop = false,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .wake = PTHREAD_COND_INITIALIZER,
                          .map_lock = PTHREAD_MUTEX_INITIALIZER,
                          .hunted = UNKNOWN,
                          .is_wanted = true,
                          .model.run = -1,
                          .trend = json_array()};
    return open_run(s, error) && ledger_open(&s->ledger, answers, error);
}

void session_wake(struct session *s)
{
    s->is_wanted = true;
    pthread_cond_signal(&s->wake);
}

bool session_refresh(struct session *s, struct error *error)
{
    bool has_changed;
    const bool ok = ledger_refresh(&s->ledger, &has_changed, error);
    if (has_changed)
        history_clear(&s->history);
    if (has_changed && ok)
        session_wake(s);
    return ok;
}

struct guess session_guess(const struct session *s, int64_t row, int64_t rank)
{
    const struct model *m = &s->model;
    if (rank >= m->width || m->guesses[row * m->width].class == UNKNOWN)
        return (struct guess){UNKNOWN, 0};
    const struct guess guess = m->guesses[row * m->width + rank];
    return (struct guess){s->class_in_ledger[guess.class], guess.chance};
}

void session_close(struct session *s)
{
    scratch_close(s->run);
    history_clear(&s->history);
    ledger_free(&s->ledger);
    shown_rows_free(s->shown);
    id_lookup_free(&s->ids);
    bundle_free(&s->bundle);
    model_free(&s->model);
    free(s->class_in_ledger);
    free(s->picks.at);
    free(s->randoms.at);
    free(s->map.at);
    json_decref(s->estimate);
    json_decref(s->trend);
}
