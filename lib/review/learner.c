#include "review/learner.h"

#include "base/memory.h"
#include "base/report.h"
#include "review/scratch.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Rows in hand: minutes of answering, in case a round on a large run takes that long. */
#define PICKS "100"
#define RANDOMS "100"

enum {
    LONGEST_TREND = 400,
    MANY_ROWS = 100000 /* from here the first round takes seconds, so random rows are asked meanwhile */
};

#define SWAP(type, a, b)                                                                                               \
    do {                                                                                                               \
        type held = (a);                                                                                               \
        (a) = (b);                                                                                                     \
        (b) = held;                                                                                                    \
    } while (0)

int label_with_answers(struct session *s, const char *const *more, int64_t *revision, struct error *error)
{
    struct call call = {{"label", "--quiet"}, s->run, .stop = &s->stop}; /* its summary is work that nobody would see */
    const char **word = call.words + 2;
    pthread_mutex_lock(&s->lock);
    *revision = s->ledger.revision;
    if (s->ledger.turns > 0) {
        call.second = scratch_holding(&s->ledger.file.text, error);
        *word++ = "--labels";
        *word++ = CALL_SECOND_FILE;
    }
    pthread_mutex_unlock(&s->lock);
    while (*more)
        *word++ = *more++;
    const int output = call.second < 0 ? -1 : call_run(&call, error);
    if (call.second > 0)
        close(call.second);
    return output;
}

/* Only this thread changes the model, so it may read it without the lock. */
static bool renew_model(struct session *s, struct error *error)
{
    static const char *const saving[] = {"--save", "/dev/stdout", "-o", "/dev/null", NULL};
    pthread_mutex_lock(&s->lock);
    int64_t revision = s->ledger.revision;
    const bool run_serves = s->ledger.turns == 0 && (s->has_pool || !s->ledger.y);
    pthread_mutex_unlock(&s->lock);
    if (revision == s->revision)
        return true;
    struct model model;
    int32_t *match = NULL;
    bool ok =
        model_load(&model, run_serves ? scratch_share(s->run, error) : label_with_answers(s, saving, &revision, error),
                   error) &&
        ALLOCATE(match, model.classes.count, error);
    pthread_mutex_lock(&s->lock);
    for (int64_t c = 0; ok && c < model.classes.count; c++)
        ok = ledger_class(&s->ledger, names_at(&model.classes, c), &match[c], error);
    if (ok) {
        SWAP(struct model, s->model, model);
        SWAP(int32_t *, s->class_in_ledger, match);
        s->revision = revision;
        s->edition++;
    }
    pthread_mutex_unlock(&s->lock);
    model_free(&model);
    free(match);
    return ok;
}

static bool renew_list(struct session *s, const struct call *call, struct row_list *list, struct error *error)
{
    struct row_list fresh = {0};
    const bool ok = call_for_rows(call, &s->ids, &fresh, NULL, error);
    pthread_mutex_lock(&s->lock);
    if (ok)
        SWAP(struct row_list, *list, fresh);
    s->edition++;
    pthread_mutex_unlock(&s->lock);
    free(fresh.at);
    return ok;
}

static bool renew_picks(struct session *s, struct error *error)
{
    struct call call = {{"suggest", "--show=none", "-n", PICKS}, s->model.run, .stop = &s->stop};
    pthread_mutex_lock(&s->lock);
    const int64_t hunted =
        s->hunted == UNKNOWN ? -1 : names_find(&s->model.classes, names_at(&s->ledger.classes, s->hunted));
    pthread_mutex_unlock(&s->lock);
    if (hunted >= 0) {
        call.words[4] = "--class";
        call.words[5] = names_at(&s->model.classes, hunted);
    }
    return renew_list(s, &call, &s->picks, error);
}

/* A random order stays random as rows leave it, so the list is kept until half of it is used. */
static bool renew_randoms(struct session *s, struct error *error)
{
    char seed[24];
    int64_t open = 0;
    pthread_mutex_lock(&s->lock);
    for (int64_t k = 0; k < s->randoms.count; k++)
        open += ledger_is_open(&s->ledger, s->randoms.at[k].row);
    snprintf(seed, sizeof seed, "%" PRId32, s->ledger.turns);
    pthread_mutex_unlock(&s->lock);
    const int run = s->model.run >= 0 ? s->model.run : s->run;
    const struct call call = {
        {"suggest", "--show=none", "--random", "-n", RANDOMS, "--seed", seed}, run, .stop = &s->stop};
    return 2 * open > s->randoms.count || renew_list(s, &call, &s->randoms, error);
}

/* Of the estimates that can be relied on. After an undo it goes back too. A long one keeps every other point. */
static void extend_trend(json_t *trend, json_t *estimate)
{
    json_int_t labels = 0;
    const json_t *classes = json_object_get(estimate, "classes");
    for (size_t c = 0; c < json_array_size(classes); c++)
        labels += json_integer_value(json_object_get(json_array_get(classes, c), "given"));
    for (size_t last = json_array_size(trend);
         last > 0 && json_integer_value(json_array_get(json_array_get(trend, last - 1), 0)) >= labels; last--)
        json_array_remove(trend, last - 1);
    if (json_array_size(trend) >= LONGEST_TREND)
        for (size_t k = 1; k < json_array_size(trend); k++)
            json_array_remove(trend, k);
    if (json_is_true(json_object_get(estimate, "better_than_chance")))
        json_array_append_new(trend, json_pack("[IOOO]", labels, json_object_get(estimate, "accuracy"),
                                               json_object_get(estimate, "low"), json_object_get(estimate, "high")));
}

/* Too few labels for an estimate is no failure of the round: the page shows the reason in its place. */
static void renew_estimate(struct session *s)
{
    struct error why;
    const struct call call = {{"estimate", "--format", "json"}, s->model.run, .stop = &s->stop};
    json_t *estimate = s->model.classes.count > 1 ? call_for_json(&call, &why) : json_null();
    if (!estimate)
        estimate = json_pack("{ss}", "unavailable", why.text);
    pthread_mutex_lock(&s->lock);
    extend_trend(s->trend, estimate);
    SWAP(json_t *, s->estimate, estimate);
    s->edition++;
    pthread_mutex_unlock(&s->lock);
    json_decref(estimate);
}

static void *learn(void *session)
{
    struct session *s = session;
    struct error error;
    if (s->ids.rows >= MANY_ROWS)
        renew_randoms(s, &error); /* a failure comes again in the round */
    pthread_mutex_lock(&s->lock);
    while (!s->stop) {
        if (!s->is_wanted) {
            pthread_cond_wait(&s->wake, &s->lock);
            continue;
        }
        s->is_wanted = false;
        s->is_learning = true;
        pthread_mutex_unlock(&s->lock);
        const bool ok = renew_model(s, &error) && renew_picks(s, &error) && renew_randoms(s, &error);
        if (ok)
            renew_estimate(s);
        else if (!s->stop && strcmp(error.text, s->failure.text) != 0)
            notice("%s", error.text);
        pthread_mutex_lock(&s->lock);
        s->is_learning = false;
        s->failure = ok ? (struct error){""} : error;
    }
    pthread_mutex_unlock(&s->lock);
    return NULL;
}

bool learner_start(struct session *s, pthread_t *thread, struct error *error)
{
    return pthread_create(thread, NULL, learn, s) == 0 || FAIL(error, "cannot start a thread");
}

void learner_stop(struct session *s, pthread_t thread)
{
    pthread_mutex_lock(&s->lock);
    s->stop = true;
    session_wake(s);
    pthread_mutex_unlock(&s->lock);
    pthread_join(thread, NULL);
}
