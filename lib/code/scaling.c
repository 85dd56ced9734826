#include "code/scaling.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "base/threads.h"
#include "base/vectorised.h"
#include "code/column_statistics.h"
#include "code/robust.h"

#include <math.h>
#include <string.h>

/*
 * The numbers of each step:
 *   AFFINE   a shift for each column and then a factor for each: (x - shift) factor
 *   TIMES    one factor
 *   CLIP     one fence, and FENCES one for each column
 *   RANK     for each column, 1 if it is ranked and 0 if not, and then its quantiles
 */
enum step_kind { LOG, SQRT, AFFINE, UNIT, TIMES, CLIP, FENCES, RANK, NOT_SCALING };
static const char *const step_names[] = {"log", "sqrt", "affine", "unit", "times", "clip", "fences", "rank"};

enum { FENCE_NUMBERS = sizeof(struct fence) / sizeof(double) };

static enum step_kind kind_of(const struct fit_step *step)
{
    enum step_kind kind = LOG;
    while (kind < NOT_SCALING && strcmp(step->kind, step_names[kind]) != 0)
        kind++;
    return kind;
}

bool scaling_owns_step(const struct fit_step *step)
{
    return kind_of(step) != NOT_SCALING;
}

bool scaling_is_row_wise(const struct scaling *how)
{
    return !how->clip && !how->robust && !how->rank && !how->tf_idf && !how->centre && !how->standardise && !how->range;
}

INLINED double sum_of_squares(const double *row, int64_t count)
{
    double sums[8] = {0}, sum = 0;
    int64_t k = 0;
    for (; k + 8 <= count; k += 8)
        for (int lane = 0; lane < 8; lane++)
            sums[lane] += row[k + lane] * row[k + lane];
    for (; k < count; k++)
        sum += row[k] * row[k];
    for (int lane = 0; lane < 8; lane++)
        sum += sums[lane];
    return sum;
}

static void scale_to_unit(double *row, int64_t count)
{
    double squares = sum_of_squares(row, count);
    if (!(squares > 1e-200 && squares < 1e200)) {
        double largest = 0;
        for (int64_t k = 0; k < count; k++)
            largest = fmax(largest, fabs(row[k]));
        if (largest == 0)
            return;
        for (int64_t k = 0; k < count; k++)
            row[k] /= largest;
        squares = sum_of_squares(row, count);
    }
    double length = sqrt(squares);
    for (int64_t k = 0; k < count; k++)
        row[k] /= length;
}

/* The same for floats, whose squares are all within the range of a double. room holds count numbers. */
VECTORISED static void scale_floats_to_unit(float *row, int64_t count, double *room)
{
    for (int64_t k = 0; k < count; k++)
        room[k] = row[k];
    const double length = sqrt(sum_of_squares(room, count));
    if (length > 0)
        for (int64_t k = 0; k < count; k++)
            row[k] = (float)(room[k] / length);
}

/* column is NULL for a dense row. False if a logarithm met a negative number. */
static bool map_row(enum step_kind kind, const struct fit_step *step, const int32_t *column, double *row, int64_t count)
{
    if (kind == LOG) {
        for (int64_t k = 0; k < count; k++)
            if (row[k] < 0)
                return false;
        for (int64_t k = 0; k < count; k++)
            row[k] = row[k] == 0 ? 0 : log1p(row[k]);
    } else if (kind == SQRT) {
        for (int64_t k = 0; k < count; k++)
            row[k] = copysign(sqrt(fabs(row[k])), row[k]);
    } else if (kind == AFFINE) {
        const double *shift = step->numbers, *factor = step->numbers + step->count / 2;
        for (int64_t k = 0; k < count; k++)
            row[k] = column ? row[k] * factor[column[k]] : (row[k] - shift[k]) * factor[k];
    } else if (kind == TIMES) {
        for (int64_t k = 0; k < count; k++)
            row[k] *= step->numbers[0];
    } else if (kind == CLIP || kind == FENCES) {
        const struct fence *fences = (const struct fence *)step->numbers;
        for (int64_t k = 0; k < count; k++)
            row[k] = fence_apply(&fences[kind == CLIP ? 0 : column ? column[k] : k], row[k]);
    } else if (kind == RANK) {
        for (int64_t k = 0; k < count; k++) {
            const int64_t stride = step->count / count;
            const double *table = step->numbers + k * stride;
            row[k] = table[0] ? quantile_rank(table + 1, stride - 1, row[k]) : row[k];
        }
    } else {
        scale_to_unit(row, count);
    }
    return true;
}

static bool shifts_a_column(const struct fit_step *step)
{
    if (kind_of(step) != AFFINE)
        return kind_of(step) == RANK;
    for (int64_t j = 0; j < step->count / 2; j++)
        if (step->numbers[j] != 0 && step->numbers[step->count / 2 + j] != 0)
            return true;
    return false;
}

/* Give x the type and layout that the step's result needs. */
static bool make_room(const struct fit_step *step, struct matrix *x, struct error *error)
{
    enum element type = element_working_type(x->type);
    bool fills_in = matrix_is_sparse(x) && shifts_a_column(step);
    struct matrix roomy;
    if (!fills_in && type == x->type)
        return true;
    if (fills_in && !memory_check((double)x->rows * (double)x->columns * (double)element_size(type),
                                  "shifting the columns makes this sparse matrix dense, which",
                                  "use --tf-idf or --unit; lowrank-code --model spectral centres it as it is", error))
        return false;
    if (!(fills_in ? matrix_densify : matrix_convert)(x, type, &roomy, error))
        return false;
    matrix_free(x);
    *x = roomy;
    return true;
}

static bool suits_columns(const struct fit_step *step, int64_t columns)
{
    switch (kind_of(step)) {
    case AFFINE:
        return step->count == 2 * columns;
    case TIMES:
        return step->count == 1;
    case CLIP:
        return step->count == FENCE_NUMBERS;
    case FENCES:
        return step->count == FENCE_NUMBERS * columns;
    case RANK:
        return step->count >= 3 * columns && step->count % max64(columns, 1) == 0;
    default:
        return step->count == 0;
    }
}

static bool apply_step(const struct fit_step *step, struct matrix *x, int64_t first_row, struct error *error)
{
    enum step_kind kind = kind_of(step);
    double *rows;
    if (!suits_columns(step, x->columns))
        return kind == AFFINE
                   ? FAIL(error, "the scaling was fitted to %" PRId64 " columns, and these rows have %" PRId64,
                          step->count / 2, x->columns)
                   : FAIL(error, "the step %s was not fitted to rows of %" PRId64 " columns", step->kind, x->columns);
    if (!make_room(step, x, error) || !ALLOCATE(rows, size_product(threads_count(), x->columns + 8), error))
        return false;
    int64_t refused = x->rows;
    /*
     * A block of a stream is too little to share: the threads would spin between blocks, on a core that the pipe needs.
     */
#pragma omp parallel for schedule(static, 64) reduction(min : refused) if (matrix_entries(x) > 1 << 22)
    for (int64_t i = 0; i < x->rows; i++) {
        int64_t first = matrix_row_start(x, i), count = matrix_row_start(x, i + 1) - first;
        double *row = rows + thread_number() * (x->columns + 8);
        void *stored = element_at(x->type, x->values, first);
        if (kind == UNIT && x->type == ELEMENT_F32) {
            scale_floats_to_unit(stored, count, row);
            continue;
        }
        elements_to_f64(x->type, stored, count, row);
        if (map_row(kind, step, matrix_is_sparse(x) ? x->column + first : NULL, row, count))
            elements_from_f64(x->type, row, count, stored);
        else
            refused = min64(refused, i);
    }
    free(rows);
    return refused == x->rows ||
           FAIL(error, "row %" PRId64 " has a negative number, and --log and --tf-idf are for counts",
                first_row + refused + 1);
}

bool scaling_replay(const struct fit_step *step, struct matrix *x, struct error *error)
{
    return apply_step(step, x, 0, error);
}

static bool run_plain_step(enum step_kind kind, struct matrix *x, int64_t first_row, struct fit *fit,
                           struct error *error)
{
    const struct fit_step *step = fit_add(fit, step_names[kind], 0, error);
    return step && apply_step(step, x, first_row, error);
}

static double inverse_or_zero(double size)
{
    return isfinite(1 / size) ? 1 / size : 0;
}

static bool run_times_step(double factor, struct matrix *x, struct fit *fit, struct error *error)
{
    struct fit_step *step = fit_add(fit, step_names[TIMES], 1, error);
    if (step)
        step->numbers[0] = factor;
    return step && apply_step(step, x, 0, error);
}

static bool run_fence_step(enum step_kind kind, struct matrix *x, struct fit *fit, struct error *error)
{
    struct fit_step *step = fit_add(fit, step_names[kind], FENCE_NUMBERS * (kind == CLIP ? 1 : x->columns), error);
    struct fence *fences = step ? (struct fence *)step->numbers : NULL;
    return step && fences_find(x, kind == CLIP ? NULL : fences, kind == CLIP ? fences : NULL, error) &&
           apply_step(step, x, 0, error);
}

bool pull_in_outliers(struct matrix *x, struct error *error)
{
    struct fit unwanted = {0};
    const bool ok = run_fence_step(FENCES, x, &unwanted, error);
    fit_free(&unwanted);
    return ok;
}

static bool run_rank_step(const struct source_blocks *blocks, struct matrix *x, struct fit *fit, struct error *error)
{
    const int64_t stride = 1 + quantile_count(x);
    struct fit_step *step = fit_add(fit, step_names[RANK], size_product(stride, x->columns), error);
    if (!step || !quantiles_find(x, step->numbers + 1, stride, error))
        return false;
    for (int64_t j = 0; j < x->columns; j++)
        step->numbers[j * stride] = blocks->count == 0;
    for (int64_t b = 0; b < blocks->count; b++)
        step->numbers[blocks->at[b].first * stride] = blocks->at[b].kind == BLOCK_NUMBER;
    return apply_step(step, x, 0, error);
}

/*
 * One factor for all the columns of a block keeps its geometry. A category gets the variance of one column of numbers,
 * or beside ranges a distance of 1 between its values (Gower, 1971). An embedding of d numbers gets that of sqrt(d).
 */
static void weigh_block(const struct scaling *how, const struct source_block *block,
                        const struct column_statistics *columns, double *factors)
{
    const double uniform_variance = 1.0 / 12;
    const double variance =
        (how->standardise ? 1 : uniform_variance) * (block->kind == BLOCK_EMBEDDING ? sqrt((double)block->count) : 1);
    double spread = 0;
    for (int64_t j = block->first; j < block->first + block->count; j++)
        spread = hypot(spread, columns[j].deviation);
    for (int64_t j = block->first; j < block->first + block->count; j++)
        factors[j] = how->range && block->kind == BLOCK_CATEGORY ? M_SQRT1_2 : sqrt(variance) * inverse_or_zero(spread);
}

static bool run_column_step(const struct scaling *how, struct matrix *x, struct fit *fit, struct error *error)
{
    struct column_statistics *columns = measure_columns(x, error);
    struct fit_step *step = columns ? fit_add(fit, step_names[AFFINE], 2 * x->columns, error) : NULL;
    for (int64_t j = 0; step && j < x->columns; j++) {
        const struct column_statistics *column = &columns[j];
        step->numbers[j] = how->range ? column->least : how->centre || how->standardise ? column->mean : 0;
        step->numbers[x->columns + j] = how->tf_idf ? log((double)max64(x->rows, 1) / (double)max64(column->nonzero, 1))
                                        : how->range       ? inverse_or_zero(column->most - column->least)
                                        : how->standardise ? inverse_or_zero(column->deviation)
                                                           : 1;
    }
    for (int64_t b = 0; step && b < how->blocks.count; b++)
        if (how->blocks.at[b].kind != BLOCK_NUMBER)
            weigh_block(how, &how->blocks.at[b], columns, step->numbers + x->columns);
    free(columns);
    return step && apply_step(step, x, 0, error);
}

bool scale_in_place(struct matrix *x, int64_t first_row, const struct scaling *how, struct fit *fit,
                    struct error *error)
{
    const struct scaling idf = {.tf_idf = true};
    struct scaling shift = {
        .centre = how->centre, .standardise = how->standardise || (how->robust && !how->range), .range = how->range};
    if ((how->robust || how->rank) && how->blocks.columns == x->columns)
        shift.blocks = how->blocks;
    struct fit unwanted = {0};
    if (!fit)
        fit = &unwanted;
    bool ok = (!how->clip || run_fence_step(CLIP, x, fit, error)) &&
              (how->times == 0 || run_times_step(how->times, x, fit, error)) &&
              (!(how->log || how->tf_idf) || run_plain_step(LOG, x, first_row, fit, error)) &&
              (!how->tf_idf || run_column_step(&idf, x, fit, error)) &&
              (!how->sqrt || run_plain_step(SQRT, x, first_row, fit, error)) &&
              (!how->robust || run_fence_step(FENCES, x, fit, error)) &&
              (!how->rank || run_rank_step(&shift.blocks, x, fit, error)) &&
              ((scaling_is_row_wise(&shift) && shift.blocks.count == 0) || run_column_step(&shift, x, fit, error)) &&
              (!how->unit || run_plain_step(UNIT, x, first_row, fit, error));
    fit_free(&unwanted);
    return ok;
}

bool scale_features(const struct matrix *x, const struct scaling *how, struct matrix *out, struct fit *fit,
                    struct error *error)
{
    if (matrix_convert(x, element_working_type(x->type), out, error) && scale_in_place(out, 0, how, fit, error))
        return true;
    matrix_free(out);
    return false;
}

bool row_is_zero(const struct matrix *x, int64_t i)
{
    double value = 0;
    for (int64_t e = matrix_row_start(x, i); value == 0 && e < matrix_row_start(x, i + 1); e++)
        elements_to_f64(x->type, element_at(x->type, x->values, e), 1, &value);
    return value == 0;
}

int64_t count_zero_rows(const struct matrix *x)
{
    int64_t zero_rows = 0;
    for (int64_t i = 0; i < x->rows; i++)
        zero_rows += row_is_zero(x, i);
    return zero_rows;
}

void notice_zero_rows(int64_t count)
{
    if (count > 0)
        notice("%" PRId64 " row%s all zero, with no direction to keep; left as zero", count,
               count == 1 ? " is" : "s are");
}
