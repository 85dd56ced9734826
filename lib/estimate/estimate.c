#include "estimate/estimate.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

/* A normal variable is within so many deviations of its mean nine times in ten. */
static const double INTERVAL_DEVIATIONS = 1.645;

/* More than the usual 1.645, since the pool's weights were fitted to the labels that it left out. */
static const double BEYOND_CHANCE = 2;

/*
 * A pool lowers the confidence of a row that is far from the labels, for fear of a class that has none. No left-out
 * label can tell whether that fear is right, so the top of the interval is found without it.
 */
struct tallies {
    struct tally expected, at_best;
};

static void tallies_add(struct tallies *tallies, const struct calibration *line, const struct scores *f,
                        const struct evidence *evidence, int64_t row, int32_t class)
{
    const bool is_in_doubt = evidence->is_pooled && !evidence->is_checked;
    tally_add(&tallies->expected, line, f->confidence[row]);
    tally_add(&tallies->at_best, line, fmax(f->confidence[row], is_in_doubt ? scores_at(f, 0, row, class) : 0));
}

/* The ends are whole numbers of rows. */
static struct accuracy accuracy_of(const struct tallies *tallies, const struct calibration *line)
{
    const double rows = (double)tallies->expected.rows;
    if (rows == 0)
        return (struct accuracy){0};
    const double high = fmax(tally_share(&tallies->expected, line, INTERVAL_DEVIATIONS),
                             tally_share(&tallies->at_best, line, INTERVAL_DEVIATIONS));
    return (struct accuracy){tallies->expected.rows, tally_share(&tallies->expected, line, 0),
                             floor(rows * tally_share(&tallies->expected, line, -INTERVAL_DEVIATIONS)) / rows,
                             ceil(rows * high) / rows};
}

/* The test that Cohen's kappa is above 0, with the variance of Fleiss, Cohen and Everitt (1969). */
static bool test_against_chance(const struct evidence *evidence, int64_t classes, struct test_result *result,
                                struct error *error)
{
    struct arena arena = {.error = error};
    double *predicted = ARENA_TAKE(&arena, double, classes), *actual = ARENA_TAKE(&arena, double, classes);
    if (arena.failed)
        return arena_free(&arena);
    const double n = (double)evidence->count;
    *result = (struct test_result){.cases = evidence->count};
    for (const struct test_case *test = evidence->at; test < evidence->at + evidence->count; test++) {
        result->random += test->origin == TEST_RANDOM || test->origin == TEST_CHECKED;
        result->right += test->predicted == test->actual;
        predicted[test->predicted]++;
        if (test->actual != UNKNOWN)
            actual[test->actual]++;
    }
    double agreement = 0, overlap = 0;
    for (int64_t k = 0; k < classes; k++) {
        agreement += predicted[k] * actual[k] / (n * n);
        overlap += predicted[k] * actual[k] * (predicted[k] + actual[k]) / (n * n * n);
    }
    const double variance = n * (agreement + agreement * agreement - overlap), rounding = 1e-6;
    result->by_chance = n * agreement;
    result->beats_chance = (double)result->right - result->by_chance > BEYOND_CHANCE * sqrt(fmax(variance, rounding));
    return arena_free(&arena);
}

bool estimate_accuracy(const struct run_records *run, const struct evidence *evidence, double min_confidence,
                       struct estimate *estimate, struct error *error)
{
    if (!evidence_require(evidence, error))
        return false;
    struct tallies tallies = {0};
    estimate->line = calibration_fit(evidence);
    for (int64_t i = 0; i < run->f->rows; i++) {
        const int32_t k = inferred_class(run, i);
        if (k != UNKNOWN && run->f->confidence[i] >= min_confidence)
            tallies_add(&tallies, &estimate->line, run->f, evidence, i, k);
    }
    estimate->overall = accuracy_of(&tallies, &estimate->line);
    return test_against_chance(evidence, run->f->classes.count, &estimate->tests, error);
}

/* A counting sort by the predicted class. `start` has a zero for each class and two more. */
static void group_cases(const struct evidence *evidence, int64_t classes, struct test_case *grouped, int64_t *start)
{
    for (int64_t i = 0; i < evidence->count; i++)
        start[evidence->at[i].predicted + 2]++;
    for (int64_t k = 0; k < classes; k++)
        start[k + 2] += start[k + 1];
    for (int64_t i = 0; i < evidence->count; i++)
        grouped[start[evidence->at[i].predicted + 1]++] = evidence->at[i];
}

/*
 * Deal a class's wrong rows to the classes that its wrong cases were of. One more case is spread over the other classes
 * by their inferred rows.
 */
static void deal_errors(struct class_estimate *classes, int64_t count, int64_t own, const struct test_case *cases,
                        int64_t tested)
{
    const struct accuracy *accuracy = &classes[own].accuracy;
    double errors = 1, others = 0;
    for (int64_t i = 0; i < tested; i++)
        errors += cases[i].actual != own;
    const double rows_a_case = (double)accuracy->rows * (1 - accuracy->share) / errors;
    for (int64_t i = 0; i < tested; i++)
        if (cases[i].actual != own && cases[i].actual != UNKNOWN)
            classes[cases[i].actual].members += rows_a_case;
    for (int64_t k = 0; k < count; k++)
        others += k == own ? 0 : (double)classes[k].accuracy.rows + 1;
    for (int64_t k = 0; k < count; k++)
        classes[k].members += k == own ? (double)accuracy->rows * accuracy->share
                                       : rows_a_case * ((double)classes[k].accuracy.rows + 1) / others;
}

bool estimate_classes(const struct run_records *run, const struct evidence *evidence, const struct calibration *line,
                      struct class_estimate *classes, struct error *error)
{
    const int64_t c = run->f->classes.count;
    struct arena arena = {.error = error};
    struct test_case *cases = ARENA_TAKE(&arena, struct test_case, evidence->count);
    int64_t *start = ARENA_TAKE(&arena, int64_t, c + 2);
    struct calibration *lines = ARENA_TAKE(&arena, struct calibration, c);
    struct tallies *tallies = ARENA_TAKE(&arena, struct tallies, c);
    if (arena.failed)
        return arena_free(&arena);
    group_cases(evidence, c, cases, start);
    for (int64_t k = 0; k < c; k++)
        lines[k] = calibration_of_class(line, cases + start[k], start[k + 1] - start[k]);
    for (int64_t i = 0; i < run->f->rows; i++) {
        const int32_t k = inferred_class(run, i);
        if (k != UNKNOWN)
            tallies_add(&tallies[k], &lines[k], run->f, evidence, i, k);
    }
    for (int64_t k = 0; k < c; k++)
        classes[k].accuracy = accuracy_of(&tallies[k], &lines[k]);
    for (int64_t k = 0; k < c; k++)
        deal_errors(classes, c, k, cases + start[k], start[k + 1] - start[k]);
    return arena_free(&arena);
}
