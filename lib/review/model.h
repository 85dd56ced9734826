/* What the commands conclude from the answers so far. Every number here is read from their output. */
#ifndef SEEP_REVIEW_MODEL_H
#define SEEP_REVIEW_MODEL_H

#include "pack/id_lookup.h"
#include "review/call.h"

#include <jansson.h>

enum { MOST_GUESSES = 9 }; /* one for each number key */

struct guess {
    int32_t class; /* or UNKNOWN, from which on there are no more */
    float chance;
};

/* Start from {.run = -1}. */
struct model {
    int run; /* a scratch file with the stream */
    struct names classes;
    struct guess *guesses; /* for each row, `width` of them, likeliest first; NULL without predictions */
    int64_t width;
};

/* The model that a stream holds. The scratch file is taken over, even on failure. */
bool model_load(struct model *model, int run, struct error *error);

void model_free(struct model *model);

/* One line of a list that a command printed. The numbers are those of its further cells, or NaN. */
struct listed_row {
    int64_t row;
    double x, y, score;
};

/* Start from {0}; free(at) ends it. */
struct row_list {
    struct listed_row *at;
    int64_t count, capacity;
};

/* Run a command that prints CSV with the id first. Unless `third` is NULL, it gets each line's third cell. */
bool call_for_rows(const struct call *call, const struct id_lookup *ids, struct row_list *list, struct names *third,
                   struct error *error);

/* Run one that prints JSON. NULL on failure. */
json_t *call_for_json(const struct call *call, struct error *error);

#endif
