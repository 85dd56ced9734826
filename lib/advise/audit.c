/*
 * Label j supports label i by the chance that a walk from j ends at i, if walks end at the first label that they meet.
 * One harmonic solution gives that for a whole set of j at once, provided that i is not in the set. So each class is
 * dealt into folds, and a label hears from every fold but its own.
 */
#include "advise/audit.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "propagate/harmonic.h"

#include <math.h>
#include <string.h>

enum { FEWEST_FOLDS = 5, MOST_FOLDS = 15, USUAL_COLUMNS = 150, AT_ONCE = 30 };

struct hearing {
    const struct network *net;
    const struct labels *y;
    int64_t *known;        /* labels of each class */
    int64_t *first_column; /* of each class, and the number of columns last */
    int32_t *class_of;     /* each column */
    int64_t *column_size;  /* in labels */
    int64_t *column;       /* of each label, in the order of the advice */
    double *support;       /* labels x classes */
    struct advice *out;
};

static void deal_folds(const struct hearing *h, int64_t *dealt)
{
    int64_t classes = h->y->classes.count, folds = max64(FEWEST_FOLDS, min64(MOST_FOLDS, USUAL_COLUMNS / classes));
    for (int32_t c = 0; c < classes; c++) {
        h->first_column[c + 1] = h->first_column[c] + min64(folds, h->known[c]);
        for (int64_t column = h->first_column[c]; column < h->first_column[c + 1]; column++)
            h->class_of[column] = c;
    }
    for (int64_t i = 0; i < h->y->rows; i++) {
        int32_t c = h->y->label[i];
        if (c == UNKNOWN)
            continue;
        int64_t column = h->column[h->out->count] = h->first_column[c] + dealt[c]++ % folds;
        h->column_size[column]++;
        h->out->at[h->out->count++] = (struct advice_row){.row = i, .label = c};
    }
}

/* A label speaks with one voice whatever its degree; the floor keeps an outlier's value from swamping its column. */
static void set_voices(const struct hearing *h, int64_t first, struct unknowns x)
{
    const struct graph *w = h->net->w;
    double mean_degree = 0;
    for (int64_t k = 0; k < h->out->count; k++)
        mean_degree += graph_strength(w, h->out->at[k].row) / (double)h->out->count;
    memset(x.values, 0, (size_t)(w->nodes * x.width) * sizeof *x.values);
    for (int64_t k = 0; mean_degree > 0 && k < h->out->count; k++) {
        int64_t i = h->out->at[k].row, place = h->column[k] - first;
        if (place >= 0 && place < x.width)
            x.values[i * x.width + place] = 1 / fmax(graph_strength(w, i) / mean_degree, 0.01);
    }
}

static void hear(const struct hearing *h, int64_t first, struct unknowns x)
{
    const struct graph *w = h->net->w;
#pragma omp parallel for
    for (int64_t k = 0; k < h->out->count; k++) {
        int64_t i = h->out->at[k].row;
        double *support = h->support + k * h->y->classes.count;
        for (int64_t e = w->start[i]; e < w->start[i + 1]; e++)
            for (int64_t place = 0; place < x.width; place++)
                if (first + place != h->column[k])
                    support[h->class_of[first + place]] +=
                        w->weight[e] * fmax(x.values[w->neighbour[e] * x.width + place], 0);
    }
}

static bool gather_support(const struct hearing *h, struct error *error)
{
    const struct graph *w = h->net->w;
    int64_t columns = h->first_column[h->y->classes.count];
    struct pool pool = {.error = error};
    uint8_t *reached = POOL_TAKE(&pool, uint8_t, w->nodes);
    double *values = POOL_TAKE(&pool, double, w->nodes *AT_ONCE);
    struct solver solver = {0};
    struct solver_options roughly = {SOLVER_AUTO, 1e-4};
    struct progress progress;
    bool ok = !pool.failed && network_reach(h->net, h->y->label, reached, error) &&
              solver_open(&solver, &h->net->hierarchy, &roughly, ceil_div(columns, AT_ONCE), AT_ONCE, error);
    progress_start(&progress, "comparing labels", columns);
    for (int64_t first = 0; ok && first < columns; first += AT_ONCE) {
        struct unknowns x = {values, 1, min64(AT_ONCE, columns - first)};
        set_voices(h, first, x);
        ok = harmonic_extend(h->net, &solver, NULL, h->y->label, reached, x, error);
        hear(h, first, x);
        progress_add(&progress, x.width);
    }
    progress_end(&progress);
    solver_close(&solver);
    pool_free(&pool);
    return ok;
}

/*
 * Support is taken for each label heard, since long walks end at any class in proportion to its labels.
 * A class's only label has no witness, and is granted the average.
 */
static void judge(const struct hearing *h, int64_t k)
{
    struct advice_row *verdict = &h->out->at[k];
    const double *support = h->support + k * h->y->classes.count;
    int64_t witnesses = h->known[verdict->label] - h->column_size[h->column[k]];
    double rival = 0, all = 0;
    int32_t strongest = UNKNOWN;
    for (int32_t c = 0; c < h->y->classes.count; c++) {
        all += support[c];
        if (c != verdict->label && support[c] > rival * (double)h->known[c]) {
            rival = support[c] / (double)h->known[c];
            strongest = c;
        }
    }
    double own = witnesses ? support[verdict->label] / (double)witnesses : all / (double)max64(h->out->count - 1, 1);
    verdict->score = rival > 0 ? rival / (rival + own) : 0;
    verdict->suggested = all == 0 ? UNKNOWN : rival > own ? strongest : verdict->label;
}

static int compare_doubts(const void *a, const void *b)
{
    const struct advice_row *first = a, *second = b;
    int by_score = compare_doubles(&second->score, &first->score);
    return by_score ? by_score : compare_int64s(&first->row, &second->row);
}

bool audit_labels(const struct network *net, const struct labels *y, struct advice *out, struct error *error)
{
    if (!check_one_trial(y, error))
        return false;
    int64_t classes = y->classes.count, labels = labels_count(y, 0, NULL);
    if (labels == 0)
        return FAIL(error, "y has no labels to audit");
    struct pool pool = {.error = error};
    struct hearing h = {.net = net, .y = y, .out = out};
    h.known = POOL_TAKE(&pool, int64_t, classes);
    h.first_column = POOL_TAKE(&pool, int64_t, classes + 1);
    h.class_of = POOL_TAKE(&pool, int32_t, labels);
    h.column_size = POOL_TAKE(&pool, int64_t, labels);
    h.column = POOL_TAKE(&pool, int64_t, labels);
    h.support = POOL_TAKE(&pool, double, size_product(labels, classes));
    int64_t *dealt = POOL_TAKE(&pool, int64_t, classes);
    bool ok = !pool.failed && ALLOCATE(out->at, labels, error);
    if (ok) {
        labels_count(y, 0, h.known);
        deal_folds(&h, dealt);
        ok = gather_support(&h, error);
    }
    for (int64_t k = 0; ok && k < labels; k++)
        judge(&h, k);
    if (ok)
        qsort(out->at, (size_t)labels, sizeof *out->at, compare_doubts);
    pool_free(&pool);
    return ok;
}
