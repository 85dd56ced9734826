#include "vision/bag.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "vision/codebook.h"
#include "vision/sis_assignment.h"

#include <float.h>
#include <math.h>

enum { SETTINGS = 5 };

/* A share below e^-20 of the nearest word's is lost in a float. */
#define FARTHEST 20

static void add_kernel_shares(float *distances, int64_t words, double sigma, double *histogram)
{
    double least = distances[nearest_word(distances, words)], total = 0;
    for (int64_t w = 0; w < words; w++) {
        double exponent = (distances[w] - least) / sigma / sigma / 2;
        distances[w] = exponent < FARTHEST ? expf((float)-exponent) : 0;
        total += distances[w];
    }
    for (int64_t w = 0; w < words; w++)
        histogram[w] += distances[w] * (1 / total);
}

/* Add each patch that is not yet counted, by its distances from the words. */
static void add_by_distance(const struct bag_options *how, const struct picture *patches, const bool *counted,
                            float *distances, double *histogram)
{
    int64_t k = how->words.rows, count = patches->shape.height;
    for (int64_t first = 0; first < count; first += PATCH_BLOCK) {
        int64_t block = min64(PATCH_BLOCK, count - first);
        word_distances(&how->words, (const float *)patches->values + first * how->words.columns, block, distances);
        for (int64_t i = 0; i < block; i++)
            if (how->assignment == ASSIGN_KERNEL)
                add_kernel_shares(distances + i * k, k, how->sigma, histogram);
            else if (!counted[first + i])
                histogram[nearest_word(distances + i * k, k)]++;
    }
}

static bool describe(const void *options, const struct picture *in, float *out, struct error *error)
{
    const struct bag_options *how = options;
    if (in->type != ELEMENT_F32)
        return FAIL(error, "patches must be float32, not %s", element_name(in->type));
    int64_t k = how->words.rows, count = in->shape.height;
    struct arena arena = {.error = error};
    double *histogram = ARENA_TAKE(&arena, double, k);
    float *distances = ARENA_TAKE(&arena, float, k *min64(PATCH_BLOCK, count));
    bool *counted = ARENA_TAKE(&arena, bool, count);
    bool ok = !arena.failed && (how->assignment != ASSIGN_SIS ||
                                sis_assign(&how->words, in->values, count, how->penalty, histogram, counted, error));
    if (ok)
        add_by_distance(how, in, counted, distances, histogram);
    for (int64_t w = 0; ok && w < k; w++)
        out[w] = (float)(histogram[w] / (double)count);
    return arena_free(&arena) && ok;
}

static bool measure(const void *options, struct image_shape in, struct image_shape *out, struct error *error)
{
    const struct matrix *words = &((const struct bag_options *)options)->words;
    if (words->type != ELEMENT_F32 || matrix_is_sparse(words) || words->rows < 1 || words->rows > MOST_WORDS)
        return FAIL(error, "a codebook must be a dense float32 matrix of 1 to %d words", MOST_WORDS);
    if (in.height == 0)
        return FAIL(error, "there are no patches");
    if ((int64_t)in.width * in.channels != words->columns)
        return FAIL(error, "the patches have %d numbers and the codebook's words %" PRId64, in.width * in.channels,
                    words->columns);
    *out = (struct image_shape){1, (int32_t)words->rows, 1};
    return true;
}

static bool record(const void *options, struct fit *fit, struct error *error)
{
    const struct bag_options *how = options;
    const struct matrix *words = &how->words;
    double numbers[SETTINGS] = {how->assignment, how->sigma, how->penalty, (double)words->rows, (double)words->columns};
    struct fit_step *step =
        step_record(fit, bag_descriptor.name, numbers, SETTINGS, words->rows * words->columns, error);
    if (step)
        matrix_rows_f64(words, 0, words->rows, step->numbers + SETTINGS);
    return step != NULL;
}

static bool recall(const struct fit_step *step, void *options, struct error *error)
{
    struct bag_options *how = options;
    int64_t assignment, rows, columns;
    if (!step_integer(step, 0, ASSIGN_HARD, ASSIGN_SIS, &assignment, error) ||
        !step_number(step, 1, assignment == ASSIGN_KERNEL ? DBL_MIN : 0, DBL_MAX, &how->sigma, error) ||
        !step_number(step, 2, assignment == ASSIGN_SIS ? DBL_MIN : 0, 1, &how->penalty, error) ||
        !step_integer(step, 3, 1, MOST_WORDS, &rows, error) ||
        !step_integer(step, 4, 1, (step->count - SETTINGS) / rows, &columns, error) ||
        !matrix_dense(&how->words, rows, columns, ELEMENT_F32, error))
        return false;
    how->assignment = (enum assignment)assignment;
    elements_from_f64(ELEMENT_F32, step->numbers + SETTINGS, rows * columns, how->words.values);
    return true;
}

const struct descriptor bag_descriptor = {"bag-of-words", "patch", "X", measure, describe, record, recall, NULL};
