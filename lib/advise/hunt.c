#include "advise/hunt.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"

/* A walk goes on with this chance at each step, so that the nearest rows lead. */
static const double RETENTION = 0.8;
enum { WALK_STEPS = 20 };

static void take_step(const struct graph *w, const int32_t *label, int32_t class, const double *from, double *to)
{
#pragma omp parallel for if (w->nodes > 4096)
    for (int64_t i = 0; i < w->nodes; i++) {
        double sum = 0, degree = 0;
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++) {
            sum += w->weight[e] * from[w->neighbour[e]];
            degree += w->weight[e];
        }
        to[i] = label[i] != UNKNOWN ? label[i] == class : degree > 0 ? RETENTION * sum / degree : 0;
    }
}

/* `chance` has room for two steps, and gets the result in the first. */
static void walk(const struct graph *w, const int32_t *label, int32_t class, double *chance)
{
    for (int step = 0; step < WALK_STEPS; step += 2) {
        take_step(w, label, class, chance, chance + w->nodes);
        take_step(w, label, class, chance + w->nodes, chance);
    }
}

struct ranked_row {
    double score, lot; /* equal scores go by lot, since a file is often sorted by class */
    int64_t row;
};

static int best_first(const void *left, const void *right)
{
    const struct ranked_row *a = left, *b = right;
    return a->score != b->score ? compare_doubles(&b->score, &a->score) : compare_doubles(&a->lot, &b->lot);
}

static bool find_class(const struct labels *y, const char *name, int32_t *class, bool *has_rival, struct error *error)
{
    bool has_label = false;
    *class = y ? (int32_t)names_find(&y->classes, name) : UNKNOWN;
    for (int64_t i = 0; *class != UNKNOWN && i < y->rows; i++) {
        has_label |= y->label[i] == *class;
        *has_rival |= y->label[i] != *class && y->label[i] != UNKNOWN;
    }
    return has_label ||
           FAIL(error, "no row has the label '%s'; --class needs one example, spelled as `unpack y` prints it", name);
}

bool hunt_rows(const struct network *net, const struct labels *y, const struct scores *f, const char *class_name,
               const struct suggest_options *how, struct advice *out, struct error *error)
{
    int32_t class;
    bool has_rival = false;
    if (!check_one_trial(y, error) || !find_class(y, class_name, &class, &has_rival, error) ||
        (f && !scores_check_labels(f, y, error)))
        return false;
    const bool uses_scores = f && has_rival;
    struct arena arena = {.error = error};
    double *chance = ARENA_TAKE(&arena, double, uses_scores ? 0 : 2 * y->rows);
    struct ranked_row *open = ARENA_TAKE(&arena, struct ranked_row, y->rows);
    if (arena.failed || !ALLOCATE(out->at, how->count, error)) {
        arena_free(&arena);
        return false;
    }
    if (!uses_scores)
        walk(net->w, y->label, class, chance);
    struct random random = random_substream(how->seed, 0);
    int64_t count = 0;
    for (int64_t i = 0; i < y->rows; i++)
        if (y->label[i] == UNKNOWN && !row_is_skipped(how->asked, i))
            open[count++] =
                (struct ranked_row){uses_scores ? scores_at(f, 0, i, class) : chance[i], random_uniform(&random), i};
    qsort(open, (size_t)count, sizeof *open, best_first);
    for (const struct ranked_row *at = open; at < open + min64(count, how->count); at++)
        out->at[out->count++] =
            (struct advice_row){at->row, UNKNOWN, f ? scores_best(f, 0, at->row) : UNKNOWN, at->score};
    return arena_free(&arena);
}
