/*
 * The maps that led from the user's file to each view, so that `extend` can put new rows through them.
 * A step reads a record as the steps before it left it, so the list may branch.
 */
#ifndef SEEP_MATRIX_FIT_H
#define SEEP_MATRIX_FIT_H

#include "matrix/limits.h"
#include "matrix/names.h"

/* The one kind of step that reads several records. Its words are their names. */
#define JOIN_STEP "join"

/* The module that makes a kind of step gives meaning to its words and numbers, and checks them when it replays it. */
struct fit_step {
    char kind[NAME_SIZE];
    char from[NAME_SIZE], to[NAME_SIZE]; /* records; `from` is empty for a step that reads a user's file */
    struct names words;
    double *numbers; /* finite */
    int64_t count;
};

/* Start from {0}. */
struct fit {
    struct fit_step *steps;
    int64_t count, capacity;
};

/* Append a step with `numbers` zeros and no words. It is valid until the next is added; NULL on failure. */
struct fit_step *fit_add(struct fit *fit, const char *kind, int64_t numbers, struct error *error);

/* Move `added` to the end of fit, as the steps that made record `to` from record `from`. */
bool fit_continue(struct fit *fit, struct fit *added, const char *from, const char *to, struct error *error);

/* For each step, whether the records in `wanted`, which ends with NULL, depend on it. The caller frees it. */
bool *fit_find_needed(const struct fit *fit, const char *const *wanted, struct error *error);

/* Whether the record, as it is just after step k, is read by a later step that is needed, or is wanted as it is. */
bool fit_is_used(const struct fit *fit, int64_t k, const char *record, const bool *is_needed,
                 const char *const *wanted);

/* Drop the steps on which none of these records depends. Those that read a user's file stay, for `pack --like`. */
bool fit_prune(struct fit *fit, const char *const *records, struct error *error);

void fit_free(struct fit *fit);

#endif
