#include "tune/sample.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "code/robust.h"
#include "matrix/copies.h"

#include <math.h>

/* Within this factor of 1, squares and their sums are safe in single precision. */
static const double SAFE_SIZE = 1e9;

/* A multiple of a step may be off by this share of itself, as text with six digits leaves it, up to the second. */
static const double ROUNDING = 2e-5, MOST_ROUNDING = 0.1;

static bool find_originals(const struct tuning *job, int64_t *originals, int64_t *count, struct error *error)
{
    int32_t *first;
    const bool ok = ALLOCATE(first, job->rows, error) &&
                    (!job->vectors || copies_split_by_matrix(job->vectors, first, error)) &&
                    (!job->pictures || copies_split_by_images(job->pictures, first, error)) &&
                    (!job->picture_files || copies_split_by_files(job->picture_files, first, error)) &&
                    (!job->text || copies_split_by_names(job->text, first, error));
    *count = ok ? copies_list_originals(first, job->rows, originals) : 0;
    free(first);
    return ok;
}

static bool choose_rows(struct tuning *job, struct error *error)
{
    int64_t *originals = NULL, count = job->rows;
    /* Rows that are alike in their features may still differ in a given graph. */
    const bool seeks_copies =
        !job->has_given_graph && (job->vectors || job->pictures || job->picture_files || job->text);
    const bool ok =
        !seeks_copies || (ALLOCATE(originals, job->rows, error) && find_originals(job, originals, &count, error));
    const bool drops_copies = ok && count < job->rows && count >= 2;
    job->has_copies |= drops_copies;
    job->rows = drops_copies ? count : job->rows;
    job->sample_size = min64(job->rows, SAMPLE_ROWS);
    struct random random = random_substream(1, 0);
    random_sample(&random, job->rows, job->sample_size, job->sample_rows);
    for (int64_t k = 0; drops_copies && k < job->sample_size; k++)
        job->sample_rows[k] = originals[job->sample_rows[k]];
    free(originals);
    return ok;
}

static double value_at(const struct matrix *x, int64_t e)
{
    double value;
    elements_to_f64(x->type, element_at(x->type, x->values, e), 1, &value);
    return value;
}

/*
 * The factor that takes a common scale out: to whole numbers if every value is a multiple of the smallest, as scaled
 * counts and pixels are, and otherwise to about 1 if the values are of an unsafe size. 0 if none is needed.
 */
static double find_factor(const struct matrix *x, bool *gives_integers)
{
    double smallest = INFINITY, largest = 0;
    for (int64_t e = 0; e < matrix_entries(x); e++) {
        const double size = fabs(value_at(x, e));
        smallest = size > 0 && size < smallest ? size : smallest;
        largest = size > largest ? size : largest;
    }
    /* Values that differ by little beside a large offset are not one value, rounded. */
    *gives_integers =
        largest > 0 && largest / smallest < SAFE_SIZE && (largest == smallest || largest > 1.5 * smallest);
    for (int64_t e = 0; *gives_integers && smallest != 1 && e < matrix_entries(x); e++) {
        const double multiple = fabs(value_at(x, e)) / smallest;
        *gives_integers = fabs(multiple - rint(multiple)) <= fmin(ROUNDING * multiple, MOST_ROUNDING);
    }
    const bool is_unsafe = largest > SAFE_SIZE || (largest > 0 && largest < 1 / SAFE_SIZE);
    const double factor = *gives_integers ? 1 / smallest : is_unsafe ? ldexp(1, -ilogb(largest)) : 1;
    return factor != 1 && isnormal(factor) ? factor : 0;
}

static bool remove_scale(struct tuning *job, struct scaling *cleaning, struct error *error)
{
    bool gives_integers;
    struct matrix *x = &job->sample;
    cleaning->times = find_factor(x, &gives_integers);
    if (cleaning->times == 0)
        return true;
    if (!scale_in_place(x, 0, &(struct scaling){.times = cleaning->times}, NULL, error))
        return false;
    for (int64_t e = 0; gives_integers && e < matrix_entries(x); e++) {
        const double whole = rint(value_at(x, e));
        elements_from_f64(x->type, &whole, 1, element_at(x->type, x->values, e));
    }
    return true;
}

/* An outlier would be most of its column's deviation, and so would choose the kind. */
static bool measure_sample(struct tuning *job, struct error *error)
{
    struct matrix x = {0};
    const bool ok = matrix_convert(&job->sample, element_working_type(job->sample.type), &x, error) &&
                    pull_in_outliers(&x, error) && profile_columns(&x, &job->profile, error) &&
                    (job->has_categories || job->has_embeddings || guess_picture_width(&x, &job->picture_width, error));
    matrix_free(&x);
    return ok;
}

bool take_sample(struct tuning *job, struct scaling *cleaning, struct error *error)
{
    if (job->rows < 2)
        return FAIL(error, "a graph needs at least 2 rows, and there %s", job->rows ? "is 1" : "are none");
    if (!choose_rows(job, error))
        return false;
    if (!job->vectors)
        return true;
    struct fence fence;
    if (!fences_find(job->vectors, NULL, &fence, error))
        return false;
    cleaning->clip = fence_is_crossed(&fence, job->vectors);
    return (!cleaning->clip || scale_in_place((struct matrix *)job->vectors, 0, cleaning, NULL, error)) &&
           matrix_take_rows(job->vectors, job->sample_rows, job->sample_size, &job->sample, error) &&
           remove_scale(job, cleaning, error) && measure_sample(job, error);
}
