#include "tune/rank_search.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "matrix/copies.h"
#include "tune/leakage.h"

#include <math.h>

enum {
    GUESSED_CLASSES = 10,
    LEAST_RANK = 10,
    MOST_RANK = 160,
    MOST_COUNTS_RANK = 80, /* the further directions of counts are sampling noise */
    AXES_PER_RANK = 4,
    LEAST_ROWS = 40, /* fewer say nothing about their own spectrum */
    MOST_GROUPS = 100,
    MOST_CODED_COLUMNS = 250000, /* the map of a code has a dense row for each */
    SMALL_MAP = 1 << 21,         /* values; a larger map may have only so many for each entry of the rows */
    MAP_VALUES_AN_ENTRY = 64,
};

/* The leakage of the sample's graph at the first rank tried, and the least at any. Infinite if none was tried. */
struct leakages {
    double first, least;
};

struct search {
    int64_t classes, most_rank;
    double to_beat; /* the least leakage of a recipe that is preferred, or infinite */
};

/* Leakages closer than this differ by a few stray edges. */
static const double SLACK = 5e-4;

/*
 * The bar is high, since a graph can be tight around something other than the classes. It is lower for a recipe that
 * whitening improved: what it took out, all rows had in common, and what is left sets groups of them apart.
 */
static bool leakages_beat(const struct leakages *leakages, const struct search *search)
{
    const bool gained = leakages->first > 2 * leakages->least;
    return (gained ? 1.5 : 3) * leakages->least + SLACK < search->to_beat;
}

static struct spectral_options code_of_rank(int64_t rank)
{
    return (struct spectral_options){.rank = rank, .taper = AXES_PER_RANK * rank, .seed = 1};
}

static int64_t count_groups(int64_t classes, int64_t rows)
{
    return max64(2, min64(classes, min64(MOST_GROUPS, rows / 2)));
}

static bool measure_leakage(const struct matrix *x, enum metric metric, int64_t groups, double *leakage,
                            struct error *error)
{
    const struct knn_options knn = usual_neighbours(x->rows, metric);
    const struct reweight_options weights = usual_weights(&knn, x->rows);
    struct graph w = {0};
    const bool ok =
        knn_graph(x, &knn, &w, error) && reweight(&w, x, &weights, error) && graph_leakage(&w, groups, leakage, error);
    graph_free(&w);
    return ok;
}

/* scores holds the sample's coordinates along the axes, of which every code is a rescaling. */
static bool try_code(const struct principal *axes, const struct matrix *scores, int64_t rank, enum metric metric,
                     int64_t groups, double *leakage, struct error *error)
{
    const struct spectral_options code = code_of_rank(rank);
    struct matrix z = {0};
    double *factor;
    if (!ALLOCATE(factor, axes->count, error))
        return false;
    bool ok = matrix_dense(&z, scores->rows, spectral_factors(axes, &code, factor), ELEMENT_F32, error);
    for (int64_t i = 0; ok && i < z.rows; i++)
        for (int64_t k = 0; k < z.columns; k++)
            ((float *)z.values)[i * z.columns + k] =
                (float)(factor[k] * ((const double *)scores->values)[i * scores->columns + k]);
    ok = ok && measure_leakage(&z, metric, groups, leakage, error);
    free(factor);
    matrix_free(&z);
    return ok;
}

/* A class that holds most of the rows lies about the mean, where the directions of centred codes are noise. */
static bool choose_metric(struct recipe *recipe, const struct principal *axes, const struct matrix *scores,
                          int64_t groups, double by_cosine, struct error *error)
{
    double by_distance;
    if (!try_code(axes, scores, recipe->code.rank, METRIC_EUCLIDEAN, groups, &by_distance, error))
        return false;
    verbose("%s, rank %" PRId64 ", by distance: leakage %.5f", recipe->finding, recipe->code.rank, by_distance);
    if (2 * by_distance + SLACK < by_cosine)
        recipe->metric = METRIC_EUCLIDEAN;
    return true;
}

/*
 * Leakage falls with the rank while whitening takes out what all classes share, such as lighting, and rises once it
 * lets in noise. Few dimensions flatter a graph, so accuracy peaks some way past the bottom.
 */
static bool climb_ranks(struct recipe *recipe, const struct principal *axes, const struct matrix *scores,
                        const struct search *search, struct leakages *out, struct error *error)
{
    const int64_t groups = count_groups(search->classes, scores->rows);
    const int64_t most_rank = min64(search->most_rank, axes->count / 2);
    double chosen = 0;
    for (int64_t rank = LEAST_RANK; rank <= most_rank; rank *= 2) {
        /* Many classes cannot be told apart in a few directions. */
        if (2 * rank < search->classes && 2 * rank <= most_rank)
            continue;
        double leakage;
        if (!try_code(axes, scores, rank, METRIC_COSINE, groups, &leakage, error))
            return false;
        verbose("%s, rank %" PRId64 ": leakage %.5f", recipe->finding, rank, leakage);
        out->first = isinf(out->first) ? leakage : out->first;
        out->least = fmin(out->least, leakage);
        if (leakage > 2 * out->least + SLACK || (leakage > out->least && !leakages_beat(out, search)))
            break;
        recipe->code = code_of_rank(rank);
        chosen = leakage;
    }
    return chosen <= SLACK || !leakages_beat(out, search) || choose_metric(recipe, axes, scores, groups, chosen, error);
}

/* A clump of identical rows leaks nothing under any code, and so would hide the differences between codes. */
static bool take_distinct_rows(const struct matrix *x, struct matrix *out, struct error *error)
{
    struct arena arena = {.error = error};
    int32_t *first = ARENA_TAKE(&arena, int32_t, x->rows);
    int64_t *rows = ARENA_TAKE(&arena, int64_t, x->rows);
    const bool ok = !arena.failed && copies_split_by_matrix(x, first, error) &&
                    matrix_take_rows(x, rows, copies_list_originals(first, x->rows, rows), out, error);
    return arena_free(&arena) && ok;
}

static bool choose_code(struct recipe *recipe, const struct matrix *sample, const struct search *search,
                        struct leakages *out, struct error *error)
{
    struct matrix distinct = {0}, x = {0}, scores = {0};
    struct principal axes = {0};
    *out = (struct leakages){INFINITY, INFINITY};
    bool ok = take_distinct_rows(sample, &distinct, error);
    if (ok && distinct.rows >= LEAST_ROWS)
        ok = scale_features(&distinct, &recipe->scaling, &x, NULL, error) &&
             principal_find(&x, AXES_PER_RANK * search->most_rank + 1, 1, &axes, error) &&
             matrix_dense(&scores, x.rows, axes.count, ELEMENT_F64, error) &&
             project_centred(&x, axes.mean, axes.axis, &scores, error) &&
             climb_ranks(recipe, &axes, &scores, search, out, error);
    matrix_free(&distinct);
    matrix_free(&x);
    matrix_free(&scores);
    principal_free(&axes);
    return ok;
}

/* Where most columns have only an entry or two, further directions would only tell single rows apart. */
static int64_t rank_supported(const struct matrix *x)
{
    if (!x || !matrix_is_sparse(x))
        return MOST_RANK;
    const int64_t values = max64(SMALL_MAP, MAP_VALUES_AN_ENTRY * matrix_entries(x));
    return max64(values / max64(x->columns, 1) / AXES_PER_RANK, LEAST_RANK);
}

static struct search search_for(const struct tuning *job, const struct recipe *recipe)
{
    const int64_t most = recipe->scaling.tf_idf || recipe->scaling.log ? MOST_COUNTS_RANK : MOST_RANK;
    return (struct search){job->classes > 1 ? job->classes : GUESSED_CLASSES, min64(most, rank_supported(job->vectors)),
                           INFINITY};
}

/* search->to_beat becomes the winner's leakage. */
static bool compete(struct search *search, struct recipe *recipe, const struct matrix *sample,
                    const struct recipe *rival, const struct matrix *rival_sample, struct error *error)
{
    struct leakages leakages;
    if (sample->columns > MOST_CODED_COLUMNS)
        return true;
    if (!choose_code(recipe, sample, search, &leakages, error))
        return false;
    search->to_beat = leakages.least;
    if (!rival)
        return true;
    struct recipe other = *rival;
    if (!choose_code(&other, rival_sample, search, &leakages, error))
        return false;
    if (leakages_beat(&leakages, search)) {
        *recipe = other;
        search->to_beat = leakages.least;
    }
    return true;
}

bool rank_search(const struct tuning *job, struct recipe *recipe, const struct matrix *sample,
                 const struct recipe *rival, const struct matrix *rival_sample, struct error *error)
{
    struct search search = search_for(job, recipe);
    return compete(&search, recipe, sample, rival, rival_sample, error);
}

bool rank_search_keeping_level(const struct tuning *job, struct recipe *recipe, const struct recipe *rival,
                               struct error *error)
{
    struct search search = search_for(job, recipe);
    double leakage;
    if (!compete(&search, recipe, &job->sample, rival, &job->sample, error))
        return false;
    if (isinf(search.to_beat) || search.to_beat <= SLACK)
        return true;
    if (!measure_leakage(&job->sample, METRIC_EUCLIDEAN, count_groups(search.classes, job->sample.rows), &leakage,
                         error))
        return false;
    verbose("the rows as they are, by distance: leakage %.5f", leakage);
    if (leakages_beat(&(struct leakages){leakage, leakage}, &search))
        *recipe = (struct recipe){.finding = "vectors whose lengths matter", .metric = METRIC_EUCLIDEAN};
    return true;
}
