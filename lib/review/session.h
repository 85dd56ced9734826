/* One sitting: the run, the answers, and the latest model. */
#ifndef SEEP_REVIEW_SESSION_H
#define SEEP_REVIEW_SESSION_H

#include "review/history.h"
#include "review/model.h"
#include "review/shown_rows.h"
#include "stream/bundle.h"

#include <pthread.h>

struct session {
    /* Fixed once it is open. */
    const char *run_name;
    int run; /* a private copy, with a graph */
    struct bundle bundle;
    struct names no_ids;
    struct id_lookup ids;
    struct shown_rows *shown;
    bool has_pool; /* its scores are chances, so it can stand as the first model */

    atomic_bool stop;
    pthread_mutex_t lock; /* for all below */
    pthread_cond_t wake;
    struct ledger ledger;
    struct history history;
    int32_t hunted; /* the class of which more rows are sought, or UNKNOWN */
    bool is_wanted, is_learning;
    struct error failure; /* of the last round, or empty */

    int64_t edition;  /* rises whenever one of these is renewed */
    int64_t revision; /* of the ledger, as the model knows it */
    struct model model;
    int32_t *class_in_ledger; /* for each of the model's */
    struct row_list picks, randoms;
    json_t *estimate, *trend;

    pthread_mutex_t map_lock;
    struct row_list map; /* drawn when it is first asked for */
};

/* The names are borrowed. It must be closed even if this fails. */
bool session_open(struct session *s, const char *run, const char *answers, struct error *error);

void session_close(struct session *s);

/* With the lock held: have the model catch up. */
void session_wake(struct session *s);

/* With the lock held: take in what another program did to the answers file. */
bool session_refresh(struct session *s, struct error *error);

/* With the lock held: one of a row's likeliest classes, as the ledger numbers them. */
struct guess session_guess(const struct session *s, int64_t row, int64_t rank);

#endif
