#include "tune/tune.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/report.h"
#include "tune/column_profile.h"
#include "tune/rank_search.h"

#include <math.h>

const char *const features_names[] = {"auto", "hog", "raw", NULL};

enum {
    SAMPLE_ROWS = 2000,
    GUESSED_CLASSES = 10,
    WIDE = 50, /* columns; in fewer, a row's length is information and there is nothing to compress */
    GRID_CELLS = 6,
    MOST_RANK = 160,
    MOST_COUNTS_RANK = 80,       /* the further directions of counts are sampling noise */
    MOST_PIXELS = 20000,         /* larger pictures do not line up pixel by pixel */
    MOST_CODED_COLUMNS = 250000, /* the map of a code has a dense row for each */
    MOST_EXACT_ROWS = 20000,
    MOST_BALANCED_CELLS = 300000, /* past that, seeking the sizes takes longer than all the rest */
};

/* Deviations that differ by more than this are taken to be in different units. */
static const double OTHER_UNITS = 10;

/* With more zeros than this share, rows are taken to be sparse. */
static const double MOSTLY = 0.5;

struct tuner {
    const struct tuning *job;
    int64_t classes;
    int64_t rows[SAMPLE_ROWS], count; /* of the sample */
};

/* Give the plan its graph and code; but take the rival, if there is a sample for it and its graph leaks much less. */
static bool compete(const struct tuner *t, struct plan *plan, const struct matrix *sample, struct plan rival,
                    const struct matrix *rival_sample, struct error *error)
{
    struct trial trial = {t->classes, plan->scaling.tf_idf || plan->scaling.log ? MOST_COUNTS_RANK : MOST_RANK,
                          INFINITY};
    struct leakages leakages;
    plan_graph(plan, t->job->rows, METRIC_COSINE);
    plan_graph(&rival, t->job->rows, METRIC_COSINE);
    if (sample->columns > MOST_CODED_COLUMNS)
        return true;
    if (!plan_code(plan, sample, &trial, &leakages, error))
        return false;
    if (!rival_sample)
        return true;
    trial.to_beat = leakages.least;
    if (!plan_code(&rival, rival_sample, &trial, &leakages, error))
        return false;
    if (leakages_beat(&leakages, &trial))
        *plan = rival;
    return true;
}

static struct plan pixel_plan(void)
{
    return (struct plan){.finding = "pictures, compared by their pixels", .scaling.unit = true};
}

/* Gradients forgive small shifts and changes of contrast. Pixels win where hard shadows make the strongest edges. */
static bool tune_pictures(const struct tuner *t, const struct images *sample, int64_t width, struct plan *plan,
                          struct error *error)
{
    const struct image_shape shape = sample->at[0].shape;
    struct images descriptions = {0};
    struct matrix gradients = {0}, pixels;
    struct error unequal;
    int64_t bad = 0;
    const bool is_uniform = images_view_as_matrix(width ? sample : t->job->pictures, NULL, &pixels, &unequal) &&
                            images_view_as_matrix(sample, NULL, &pixels, &unequal);
    const bool tries_pixels = is_uniform && t->job->features != FEATURES_HOG && pixels.columns <= MOST_PIXELS;
    const struct picture_size size = {is_uniform ? shape.width : 1, is_uniform ? shape.height : 1};
    *plan = (struct plan){.finding = "pictures, compared by their gradients", .describes = true, .scaling.unit = true};
    plan->hog = hog_defaults();
    plan->hog.grid = hog_grid_for(size, GRID_CELLS);
    plan->hog.width = width;

    struct row_number room;
    bool ok = describe_pictures(&hog_descriptor, &plan->hog, sample, &descriptions, &bad, error) ||
              FAIL_IN(error, "row %s", row_id(t->job->ids, t->rows[bad], &room));
    if (ok)
        descriptions_to_matrix(&descriptions, &gradients);
    ok = ok && compete(t, plan, &gradients, pixel_plan(), tries_pixels ? &pixels : NULL, error);
    images_free(&descriptions);
    matrix_free(&gradients);
    return ok;
}

/* The range leaves a column with a long tail less say, but beside measurements it gives a yes or no too much. */
static struct plan table_plan(const struct survey *survey)
{
    const bool is_mixed = survey->two_valued > 0 && survey->two_valued < survey->columns;
    return (struct plan){.finding = "a table", .scaling = {.standardise = is_mixed, .range = !is_mixed}};
}

static struct plan narrow_plan(const struct tuning *job, const struct survey *survey)
{
    const bool are_points = survey->columns <= 3 && survey->disparity < 3;
    /* Centred columns have been prepared already: principal components, say, whose scales matter. */
    const bool is_prepared = survey->is_centred && survey->disparity < OTHER_UNITS;
    struct plan plan = are_points || is_prepared ? (struct plan){.finding = "coordinates"} : table_plan(survey);
    plan_graph(&plan, job->rows, METRIC_EUCLIDEAN);
    return plan;
}

/* The sample cannot show that no other row has a number of which there is no logarithm. */
static bool has_negatives(const struct matrix *x)
{
    enum { CHUNK = 4096 };
    double values[CHUNK];
    bool found = false;
    for (int64_t first = 0; !found && first < matrix_entries(x); first += CHUNK) {
        const int64_t count = min64(CHUNK, matrix_entries(x) - first);
        elements_to_f64(x->type, element_at(x->type, x->values, first), count, values);
        for (int64_t k = 0; k < count; k++)
            found |= values[k] < 0;
    }
    return found;
}

static bool are_counts(const struct tuning *job, const struct survey *survey)
{
    /* Counts that were scaled for depth have fractions, but keep their long tail. */
    const bool looks_so = survey->zeros > MOSTLY ? !survey->has_fractions || survey->largest > 100
                                                 : !survey->has_fractions && survey->disparity > OTHER_UNITS;
    return looks_so && !job->has_categories && !has_negatives(job->vectors);
}

static bool tune_counts(const struct tuner *t, const struct matrix *sample, const struct survey *survey,
                        struct plan *plan, struct error *error)
{
    const struct plan logs = {.finding = "counts", .scaling = {.log = true, .unit = true}};
    const struct plan tf_idf = {.finding = "sparse counts", .scaling = {.tf_idf = true, .unit = true}};
    *plan = survey->zeros > MOSTLY ? tf_idf : logs;
    /* tf-idf silences a column that is never zero, which suits words and may not suit genes. */
    return compete(t, plan, sample, logs, survey->zeros > MOSTLY && survey->zeros < 0.9 ? sample : NULL, error);
}

static bool tune_wide(const struct tuner *t, const struct matrix *sample, const struct survey *survey,
                      struct plan *plan, struct error *error)
{
    if (are_counts(t->job, survey))
        return tune_counts(t, sample, survey, plan, error);
    const bool is_dense = !matrix_is_sparse(sample) && survey->zeros <= MOSTLY;
    const bool has_units = is_dense && survey->disparity > OTHER_UNITS && !survey->is_centred;
    const struct plan vectors = {.finding = "vectors", .scaling.unit = true};
    const struct plan lengths = {.finding = "vectors whose lengths matter"};
    *plan = has_units || (t->job->has_categories && !matrix_is_sparse(sample)) ? table_plan(survey) : vectors;
    const bool tries_lengths = plan->scaling.unit && is_dense && survey->largest < 1e100;
    return compete(t, plan, sample, lengths, tries_lengths ? sample : NULL, error);
}

static bool tune_sample(const struct tuner *t, const struct matrix *sample, struct plan *plan, struct error *error)
{
    const struct tuning *job = t->job;
    int64_t width = 0;
    if (!job->has_categories && !guess_picture_width(sample, &width, error))
        return false;
    if (width && job->features == FEATURES_RAW) {
        *plan = pixel_plan();
        return compete(t, plan, sample, *plan, NULL, error);
    }
    if (width) {
        struct images pictures = {0};
        const bool ok = pictures_from_rows(sample, 0, sample->rows, width, &pictures, error) &&
                        tune_pictures(t, &pictures, width, plan, error);
        images_free(&pictures);
        return ok;
    }
    if (job->features == FEATURES_HOG)
        return FAIL(error, "--features hog needs pictures, and the rows do not look like any; "
                           "if they are, run hog --width W on them first");
    struct survey survey;
    if (!survey_rows(sample, &survey, error))
        return false;
    if (survey.columns >= WIDE || (matrix_is_sparse(sample) && sample->columns > PRINCIPAL_NARROW))
        return tune_wide(t, sample, &survey, plan, error);
    *plan = narrow_plan(job, &survey);
    return true;
}

static bool tune_graph(const struct tuning *job, struct plan *plan, struct error *error)
{
    if (job->rows < 2)
        return FAIL(error, "a graph needs at least 2 rows, and there %s", job->rows ? "is 1" : "are none");
    if (job->is_code) {
        plan->finding = "codes";
        plan_graph(plan, job->rows, METRIC_COSINE);
        return true;
    }
    struct tuner t = {job, job->classes > 1 ? job->classes : GUESSED_CLASSES, .count = min64(job->rows, SAMPLE_ROWS)};
    struct random random = random_substream(1, 0);
    random_sample(&random, job->rows, t.count, t.rows);

    struct images pictures = {0};
    struct matrix sample = {0}, pixels;
    bool ok;
    if (job->vectors) {
        ok = matrix_take_rows(job->vectors, t.rows, t.count, &sample, error) && tune_sample(&t, &sample, plan, error);
    } else if (job->features == FEATURES_RAW) {
        *plan = pixel_plan();
        ok = images_view_as_matrix(job->pictures, job->ids, &pixels, error) &&
             matrix_take_rows(&pixels, t.rows, t.count, &sample, error) &&
             compete(&t, plan, &sample, *plan, NULL, error);
    } else {
        ok = images_take_rows(job->pictures, t.rows, t.count, &pictures, error) &&
             tune_pictures(&t, &pictures, 0, plan, error);
    }
    images_free(&pictures);
    matrix_free(&sample);
    return ok;
}

bool tune(const struct tuning *job, struct buffer *line, struct error *error)
{
    struct plan plan = {0};
    if ((job->vectors || job->pictures) && !tune_graph(job, &plan, error))
        return false;
    if (plan.finding)
        notice("taking the rows as %s", plan.finding);
    const bool is_dense = plan.code.rank || !job->vectors || !matrix_is_sparse(job->vectors);
    plan.knn.approximate = is_dense && job->rows > MOST_EXACT_ROWS;
    plan.knn.recall = 0.9;
    plan.only_bridges = job->only_bridges;
    plan.propagates = job->classes > 0;
    plan.balances = job->classes > 1 && job->rows * job->classes <= MOST_BALANCED_CELLS;
    plan_spell(&plan, line);
    return buffer_check(line, error);
}
