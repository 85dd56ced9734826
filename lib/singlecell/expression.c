#include "singlecell/expression.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "base/select.h"
#include "base/threads.h"
#include "base/vectorised.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* As Seurat and scanpy have them: a cell's total, the cap in standard deviations, and the bins of like genes. */
static const double DEPTH = 1e4, MOST_DEVIATIONS = 10;
enum { BINS = 20 };

/* No logarithm is larger: a million, the greatest depth in use, is 19.9 in base 2. */
static const double LARGEST_LOGARITHM = 20;

/* Totals or variances that differ by less than this share were made equal. */
static const double SAME_SHARE = 1e-3;

/* The step's numbers: these, and then three for each gene kept, in the order of the columns. */
enum { AT_VALUES, AT_GUESS, AT_COLUMNS, AT_GENES };
enum { GENE_COLUMN, GENE_CAP, GENE_FACTOR, GENE_NUMBERS };

/* Each lane sums its own share of the rows, in order, so the threads change no bit. */
enum { LANES = 8 };

static const char *const described[] = {
    [VALUES_COUNTS] = "counts", [VALUES_LOGGED] = "logarithms", [VALUES_SCALED] = "scaled values"};

struct cell_values {
    int64_t count;
    const int32_t *column; /* NULL if it is dense */
    double *values;
};

static struct cell_values load_row(const struct matrix *x, int64_t i, double *room)
{
    int64_t start = matrix_row_start(x, i), count = matrix_row_start(x, i + 1) - start;
    elements_to_f64(x->type, element_at(x->type, x->values, start), count, room);
    return (struct cell_values){count, matrix_is_sparse(x) ? x->column + start : NULL, room};
}

static inline int64_t column_of(struct cell_values row, int64_t e)
{
    return row.column ? row.column[e] : e;
}

static double row_total(struct cell_values row)
{
    double total = 0;
    for (int64_t e = 0; e < row.count; e++)
        total += row.values[e];
    return total;
}

/* log(1 + DEPTH x / total) for one cell. Most counts are small whole numbers, whose logarithms are worked out once. */
enum { SMALL = 64 };
struct logarithms {
    double total, known[SMALL];
};

static inline double logarithm(const struct logarithms *of, double x)
{
    return log1p(x / of->total * DEPTH);
}

static inline double logarithm_of_count(struct logarithms *of, uint32_t count)
{
    if (count >= SMALL)
        return logarithm(of, count);
    if (!(of->known[count] > 0) && count > 0)
        of->known[count] = logarithm(of, count);
    return of->known[count];
}

static void take_logarithms(struct cell_values row, double total)
{
    struct logarithms of = {.total = total};
    for (int64_t e = 0; e < row.count; e++) {
        const double x = row.values[e];
        const uint32_t small = x < SMALL ? (uint32_t)(int32_t)x : 0;
        row.values[e] = x == small ? logarithm_of_count(&of, small) : logarithm(&of, x);
    }
}

/* Sparse counts of 8 or 16 bits, which most files give, are used as they are stored. The results are the same. */
static bool has_narrow_counts(const struct matrix *x)
{
    return matrix_is_sparse(x) && (x->type == ELEMENT_U8 || x->type == ELEMENT_U16);
}

INLINED uint16_t count_at(enum element type, const void *values, int64_t e)
{
    return type == ELEMENT_U8 ? ((const uint8_t *)values)[e] : ((const uint16_t *)values)[e];
}

struct cell_counts {
    double total, most;
};

VECTORISED static struct cell_counts measure_counts(const struct matrix *x, int64_t i)
{
    uint64_t total = 0;
    uint16_t most = 0;
    for (int64_t e = x->start[i]; e < x->start[i + 1]; e++) {
        const uint16_t count = count_at(x->type, x->values, e);
        total += count;
        most = count > most ? count : most;
    }
    return (struct cell_counts){(double)total, most};
}

struct value_range {
    double least, most, least_total, most_total; /* the totals are of rows that are not empty */
    bool is_whole;
};

static bool find_range(const struct matrix *x, struct value_range *range, struct error *error)
{
    double *rooms, least = 0, most = 0, least_total = INFINITY, most_total = 0;
    int is_whole = 1;
    if (!ALLOCATE(rooms, threads_count() * x->columns, error))
        return false;
#pragma omp parallel for reduction(min : least, least_total) reduction(max : most, most_total) reduction(& : is_whole)
    for (int64_t i = 0; i < x->rows; i++) {
        struct cell_values row = {0};
        double total = 0;
        if (has_narrow_counts(x)) {
            const struct cell_counts counts = measure_counts(x, i);
            total = counts.total;
            most = fmax(most, counts.most);
        } else {
            row = load_row(x, i, rooms + thread_number() * x->columns);
        }
        for (int64_t e = 0; e < row.count; e++) {
            double value = row.values[e];
            least = value < least ? value : least;
            most = value > most ? value : most;
            is_whole &= value + 0x1p52 - 0x1p52 == value;
            total += value;
        }
        least_total = total > 0 ? fmin(least_total, total) : least_total;
        most_total = fmax(most_total, total);
    }
    free(rooms);
    *range = (struct value_range){least, most, least_total, most_total, is_whole};
    return fmax(most, -least) <= FLT_MAX ||
           FAIL(error, "a value of %g is too large for gene expression", fmax(most, -least));
}

/* Counts that were brought to one depth, or estimated as fractions, are still counts. */
static enum expression_values guess_values(const struct value_range *range, int64_t rows)
{
    if (range->least < 0)
        return VALUES_SCALED;
    bool has_one_depth = rows > 2 && range->least_total > (1 - SAME_SHARE) * range->most_total;
    return range->is_whole || range->most > LARGEST_LOGARITHM || has_one_depth ? VALUES_COUNTS : VALUES_LOGGED;
}

struct gene {
    int64_t column;
    double mean, variance;
    double excess; /* of its variance over that of genes with a like mean */
};

/* A gene's sum and its sum of squares. */
typedef double __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double)))) moments;

static void add_counts(const struct matrix *x, int64_t i, moments *sums)
{
    const struct matrix m = *x;
    struct logarithms of = {.total = measure_counts(x, i).total};
    for (int64_t e = m.start[i], end = m.start[i + 1]; e < end; e++) {
        const double value = logarithm_of_count(&of, count_at(m.type, m.values, e));
        sums[m.column[e]] += (moments){value, value * value};
    }
}

static void add_values(struct cell_values row, bool are_counts, moments *sums)
{
    if (are_counts)
        take_logarithms(row, row_total(row));
    for (int64_t e = 0; e < row.count; e++)
        sums[column_of(row, e)] += (moments){row.values[e], row.values[e] * row.values[e]};
}

static bool measure_genes(const struct matrix *x, bool are_counts, struct gene *genes, struct error *error)
{
    const int64_t d = x->columns;
    struct arena arena = {.error = error};
    double *rooms = ARENA_TAKE(&arena, double, LANES *d);
    moments *sums = ARENA_TAKE(&arena, moments, LANES * d);
    if (arena.failed)
        return arena_free(&arena);
#pragma omp parallel for schedule(dynamic)
    for (int64_t lane = 0; lane < LANES; lane++)
        for (int64_t i = x->rows * lane / LANES; i < x->rows * (lane + 1) / LANES; i++)
            if (are_counts && has_narrow_counts(x))
                add_counts(x, i, sums + lane * d);
            else
                add_values(load_row(x, i, rooms + lane * d), are_counts, sums + lane * d);
    for (int64_t j = 0; j < d; j++) {
        double mean = 0, square = 0;
        for (int64_t lane = 0; lane < LANES; lane++) {
            mean += sums[lane * d + j][0] / (double)x->rows;
            square += sums[lane * d + j][1] / (double)x->rows;
        }
        /* What is left of a constant gene is rounding. */
        double variance = square - mean * mean;
        genes[j] = (struct gene){j, mean, variance > FLT_EPSILON * square && variance > FLT_MIN ? variance : 0, 0};
    }
    return arena_free(&arena);
}

static int by_column(const void *a, const void *b)
{
    return compare_int64s(&((const struct gene *)a)->column, &((const struct gene *)b)->column);
}

static int by_mean(const void *a, const void *b)
{
    int order = compare_doubles(&((const struct gene *)a)->mean, &((const struct gene *)b)->mean);
    return order ? order : by_column(a, b);
}

static int by_falling_excess(const void *a, const void *b)
{
    int order = compare_doubles(&((const struct gene *)b)->excess, &((const struct gene *)a)->excess);
    return order ? order : by_column(a, b);
}

/* Noise alone makes the variance grow with the mean, by the median dispersion (variance / mean) of a bin. */
static bool choose_variable(struct gene *genes, int64_t count, int64_t wanted, struct error *error)
{
    double *dispersion;
    if (!ALLOCATE(dispersion, count, error))
        return false;
    qsort(genes, (size_t)count, sizeof *genes, by_mean);
    /* A median of very few genes would be one of those that stand out. */
    const int64_t bins = max64(min64(BINS, count / BINS), 1);
    for (int64_t bin = 0; bin < bins; bin++) {
        int64_t first = count * bin / bins, size = count * (bin + 1) / bins - first;
        for (int64_t j = 0; j < size; j++)
            dispersion[j] = genes[first + j].variance / genes[first + j].mean;
        select_rank(dispersion, size, size / 2);
        for (int64_t j = first; j < first + size; j++)
            genes[j].excess = genes[j].variance - dispersion[size / 2] * genes[j].mean;
    }
    qsort(genes, (size_t)count, sizeof *genes, by_falling_excess);
    qsort(genes, (size_t)wanted, sizeof *genes, by_column);
    free(dispersion);
    return true;
}

/* Leave the genes to keep at the front. Returns how many, or -1. */
static int64_t choose_genes(const struct matrix *x, enum expression_values values, int64_t wanted, struct gene *genes,
                            struct error *error)
{
    if (!measure_genes(x, values == VALUES_COUNTS, genes, error))
        return -1;
    int64_t count = 0;
    for (int64_t j = 0; j < x->columns; j++)
        if (genes[j].variance > 0)
            genes[count++] = genes[j];
    if (count == 0) {
        error_set(error, "no gene varies from cell to cell");
        return -1;
    }
    return count <= wanted ? count : choose_variable(genes, count, wanted, error) ? wanted : -1;
}

/* Scaling without centring leaves no negative value to show for it, but most genes have a variance of 1. */
static bool detect_unit_variance(const struct matrix *x, struct gene *genes, enum expression_values *values,
                                 struct error *error)
{
    if (!measure_genes(x, false, genes, error))
        return false;
    int64_t varying = 0, unit = 0;
    for (int64_t j = 0; j < x->columns; j++) {
        varying += genes[j].variance > 0;
        /* It may have been taken over n or n - 1. */
        unit += fabs(genes[j].variance - 1) < SAME_SHARE + 1 / (double)x->rows;
    }
    *values = 2 * unit > varying ? VALUES_SCALED : *values;
    return true;
}

bool expression_fit(const struct matrix *x, const struct expression_options *how, struct fit *fit, struct error *error)
{
    struct value_range range;
    if (!find_range(x, &range, error))
        return false;
    enum expression_values guess = guess_values(&range, x->rows), values = how->values ? how->values : guess;
    if (guess == VALUES_SCALED && values != guess)
        return FAIL(error, "a value is %g, and %s cannot be negative; leave out --values", range.least,
                    described[values]);
    struct gene *genes;
    if (!ALLOCATE(genes, x->columns, error))
        return false;
    const bool ok =
        how->values || range.is_whole || values == VALUES_SCALED || detect_unit_variance(x, genes, &values, error);
    const bool as_is = values == VALUES_SCALED;
    const int64_t kept = !ok ? -1 : as_is ? x->columns : choose_genes(x, values, how->genes, genes, error);
    struct fit_step *step = kept >= 0 ? fit_add(fit, EXPRESSION_STEP, AT_GENES + GENE_NUMBERS * kept, error) : NULL;
    for (int64_t k = 0; step && k < kept; k++) {
        double *numbers = step->numbers + AT_GENES + GENE_NUMBERS * k, deviation = sqrt(genes[k].variance);
        numbers[GENE_COLUMN] = (double)(as_is ? k : genes[k].column);
        numbers[GENE_CAP] = as_is ? FLT_MAX : genes[k].mean + MOST_DEVIATIONS * deviation;
        numbers[GENE_FACTOR] = as_is ? 1 : 1 / deviation;
    }
    free(genes);
    if (!step)
        return false;
    step->numbers[AT_VALUES] = values;
    step->numbers[AT_GUESS] = guess;
    step->numbers[AT_COLUMNS] = (double)x->columns;
    if (values != VALUES_COUNTS && !how->values)
        notice("taking the values as %s, so they are not logged again", described[values]);
    verbose("%s: %" PRId64 " of %" PRId64 " genes kept", described[values], kept, x->columns);
    return true;
}

static int64_t genes_kept(const struct fit_step *step)
{
    return (step->count - AT_GENES) / GENE_NUMBERS;
}

static const double *gene_numbers(const struct fit_step *step, int64_t k)
{
    return step->numbers + AT_GENES + GENE_NUMBERS * k;
}

static inline float cap_and_scale(const struct fit_step *step, int32_t k, double value)
{
    const double *gene = gene_numbers(step, k);
    return (float)((value < gene[GENE_CAP] ? value : gene[GENE_CAP]) * gene[GENE_FACTOR]);
}

/* place has each column's in the result, or -1. */
static void apply_to_row(const struct fit_step *step, const int32_t *place, struct cell_values row, int32_t *columns,
                         float *out)
{
    const double total = row_total(row);
    int64_t kept = 0;
    for (int64_t e = 0; e < row.count; e++) {
        /* Written without a branch, which could not be predicted. */
        columns[kept] = place[column_of(row, e)];
        row.values[kept] = row.values[e];
        kept += columns[kept] >= 0;
    }
    row.count = kept;
    if (step->numbers[AT_VALUES] == VALUES_COUNTS)
        take_logarithms(row, total);
    for (int64_t e = 0; e < kept; e++)
        out[e] = cap_and_scale(step, columns[e], row.values[e]);
}

/* The same for row i of narrow counts. `columns` first lists the entries that are kept. */
static void apply_to_counts(const struct fit_step *step, const int32_t *place, const struct matrix *x, int64_t i,
                            int32_t *columns, float *out)
{
    const int64_t start = x->start[i], count = x->start[i + 1] - start;
    const int32_t *column = x->column + start;
    struct logarithms of = {.total = measure_counts(x, i).total};
    int64_t kept = 0;
    for (int32_t e = 0; e < count; e++) {
        columns[kept] = e;
        kept += place[column[e]] >= 0;
    }
    for (int64_t k = 0; k < kept; k++) {
        const int32_t e = columns[k];
        columns[k] = place[column[e]];
        out[k] = cap_and_scale(step, columns[k], logarithm_of_count(&of, count_at(x->type, x->values, start + e)));
    }
}

static bool make_result(const struct matrix *x, int64_t first, int64_t count, const int32_t *place, int64_t genes,
                        struct matrix *out, struct error *error)
{
    if (!matrix_is_sparse(x))
        return matrix_dense(out, count, genes, ELEMENT_F32, error);
    *out = (struct matrix){.rows = count, .columns = genes, .type = ELEMENT_F32};
    if (!ALLOCATE(out->start, count + 1, error))
        return false;
#pragma omp parallel for
    for (int64_t i = 0; i < count; i++) {
        int64_t kept = 0;
        for (int64_t e = x->start[first + i]; e < x->start[first + i + 1]; e++)
            kept += place[x->column[e]] >= 0;
        out->start[i + 1] = kept;
    }
    for (int64_t i = 0; i < count; i++)
        out->start[i + 1] += out->start[i];
    out->values = allocate(out->start[count], sizeof(float), error);
    return out->values && ALLOCATE(out->column, out->start[count], error);
}

bool expression_apply(const struct fit_step *step, const struct matrix *x, int64_t first, int64_t count,
                      struct matrix *out, struct error *error)
{
    const int64_t d = x->columns;
    struct arena arena = {.error = error};
    int32_t *place = ARENA_TAKE(&arena, int32_t, d), *columns = ARENA_TAKE(&arena, int32_t, threads_count() * d);
    double *rooms = ARENA_TAKE(&arena, double, threads_count() * d);
    if (arena.failed)
        return arena_free(&arena);
    memset(place, -1, (size_t)d * sizeof *place);
    for (int64_t k = 0; k < genes_kept(step); k++)
        place[(int64_t)gene_numbers(step, k)[GENE_COLUMN]] = (int32_t)k;
    const bool ok = make_result(x, first, count, place, genes_kept(step), out, error);
#pragma omp parallel for schedule(dynamic, 64)
    for (int64_t i = 0; i < (ok ? count : 0); i++) {
        int64_t start = matrix_row_start(out, i), room = thread_number() * d;
        float *values = (float *)out->values + start;
        if (step->numbers[AT_VALUES] == VALUES_COUNTS && has_narrow_counts(x))
            apply_to_counts(step, place, x, first + i, columns + room, values);
        else
            apply_to_row(step, place, load_row(x, first + i, rooms + room), columns + room, values);
        if (matrix_is_sparse(out))
            memcpy(out->column + start, columns + room, (size_t)(out->start[i + 1] - start) * sizeof *columns);
    }
    return arena_free(&arena) && ok;
}

static bool is_kind_of_values(double code)
{
    return code == VALUES_COUNTS || code == VALUES_LOGGED || code == VALUES_SCALED;
}

static bool check_step(const struct fit_step *step, int64_t columns, struct error *error)
{
    bool ok = step->count > AT_GENES && (step->count - AT_GENES) % GENE_NUMBERS == 0 &&
              is_kind_of_values(step->numbers[AT_VALUES]) && is_kind_of_values(step->numbers[AT_GUESS]) &&
              (step->numbers[AT_GUESS] != VALUES_SCALED || step->numbers[AT_VALUES] == VALUES_SCALED);
    if (ok && step->numbers[AT_COLUMNS] != (double)columns)
        return FAIL(error, "the genes were chosen among %.0f columns, and these rows have %" PRId64,
                    step->numbers[AT_COLUMNS], columns);
    for (int64_t k = 0; ok && k < genes_kept(step); k++) {
        double column = gene_numbers(step, k)[GENE_COLUMN], least = k ? gene_numbers(step, k - 1)[GENE_COLUMN] + 1 : 0;
        ok = column >= least && column < (double)columns && column == floor(column);
    }
    return ok || FAIL(error, "the stream is corrupt: its expression step is not valid");
}

/* Rows that look as the fitted ones did are of their kind, whatever that was taken to be. So are mere zeros. */
static bool check_values(const struct fit_step *step, const struct matrix *x, struct error *error)
{
    struct value_range range;
    if (!find_range(x, &range, error))
        return false;
    const enum expression_values values = (enum expression_values)step->numbers[AT_VALUES];
    const enum expression_values guess = guess_values(&range, x->rows);
    if (guess == values || guess == step->numbers[AT_GUESS] || range.most == range.least)
        return true;
    return FAIL(error,
                "the saved run began with %s, and the new rows hold %s; give the same kind, "
                "which an .h5ad file may have as :layers/NAME or :raw",
                described[values], described[guess]);
}

bool expression_replay(const struct fit_step *step, struct matrix *x, struct error *error)
{
    struct matrix result = {0};
    bool ok = check_step(step, x->columns, error) && check_values(step, x, error) &&
              expression_apply(step, x, 0, x->rows, &result, error) && matrix_check(&result, error);
    matrix_free(x);
    *x = result;
    return ok;
}
