#include "classify/support_vectors.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "base/threads.h"

#include <math.h>

/* Debian keeps the header in a folder, and conda-forge does not. */
#if __has_include(<svm.h>)
#include <svm.h>
#else
#include <libsvm/svm.h>
#endif

/* One trial's known rows, by class, so that libsvm numbers the classes and breaks ties in their order. */
struct training {
    int64_t count, columns;
    double *rows; /* dense */
    double *label;
    double scale; /* of the kernel */
};

/* One thread's room for a row, its kernel values and its decision for each pair of classes. */
struct scratch {
    double *row, *decisions;
    struct svm_node *kernel;
};

static void be_quiet(const char *text)
{
    (void)text;
}

static bool check_histograms(const struct matrix *x, struct error *error)
{
    for (int64_t i = 0; i < x->rows; i++)
        for (int64_t e = matrix_row_start(x, i); e < matrix_row_start(x, i + 1); e++) {
            double value;
            elements_to_f64(x->type, element_at(x->type, x->values, e), 1, &value);
            if (value < 0)
                return FAIL(
                    error,
                    "row %" PRId64
                    " has a negative value, and the kernel is for histograms, such as those of hog and bag-of-words",
                    i + 1);
        }
    return true;
}

static double intersection(const double *a, const double *b, int64_t count)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(8)
    for (int64_t j = 0; j < count; j++)
        sum += a[j] < b[j] ? a[j] : b[j];
    return sum;
}

/* libsvm's form for a precomputed kernel: the row's number from 1, a value for each known row, and an end mark. */
static void kernel_row(const struct training *known, const double *row, int64_t number, struct svm_node *nodes)
{
    nodes[0] = (struct svm_node){0, (double)number};
    for (int64_t j = 0; j < known->count; j++)
        nodes[j + 1] = (struct svm_node){
            (int)j + 1, intersection(row, known->rows + j * known->columns, known->columns) / known->scale};
    nodes[known->count + 1] = (struct svm_node){-1, 0};
}

static void gather(const struct matrix *x, const int32_t *label, int64_t *order, struct training *known)
{
    for (int64_t i = 0, count = 0; i < x->rows; i++)
        if (label[i] != UNKNOWN)
            order[count++] = label[i] * x->rows + i;
    qsort(order, (size_t)known->count, sizeof *order, compare_int64s);
    for (int64_t j = 0; j < known->count; j++) {
        double *row = known->rows + j * x->columns;
        matrix_rows_f64(x, order[j] % x->rows, 1, row);
        known->label[j] = label[order[j] % x->rows];
        known->scale += intersection(row, row, x->columns) / (double)known->count;
    }
}

/* The model points into `nodes`. */
static struct svm_model *train(const struct training *known, double cost, struct svm_node *nodes,
                               struct svm_node **rows)
{
#pragma omp parallel for schedule(dynamic, 16)
    for (int64_t i = 0; i < known->count; i++) {
        rows[i] = nodes + i * (known->count + 2);
        kernel_row(known, known->rows + i * known->columns, i + 1, rows[i]);
    }
    struct svm_problem problem = {(int)known->count, known->label, rows};
    struct svm_parameter how = {
        .svm_type = C_SVC, .kernel_type = PRECOMPUTED, .cache_size = 100, .eps = 1e-3, .C = cost, .shrinking = 1};
    svm_set_print_string_function(be_quiet);
    return svm_train(&problem, &how);
}

static void count_votes(const struct svm_model *model, const double *decision, double *score)
{
    int classes = model->nr_class;
    if (classes == 1)
        score[model->label[0]] = 1;
    for (int a = 0; a < classes; a++)
        for (int b = a + 1; b < classes; b++)
            score[model->label[*decision++ > 0 ? a : b]] += 2.0 / classes / (classes - 1);
}

/* From the winner's narrowest margin over another class: 0 if it lost to any, or had no rival. */
static double confidence(const struct svm_model *model, const double *decision, int winner)
{
    double margin = model->nr_class > 1 ? INFINITY : 0;
    for (int a = 0; a < model->nr_class; a++)
        for (int b = a + 1; b < model->nr_class; b++, decision++)
            if (model->label[a] == winner || model->label[b] == winner)
                margin = fmin(margin, model->label[a] == winner ? *decision : -*decision);
    return tanh(fmax(margin, 0));
}

static void predict(const struct svm_model *model, const struct training *known, const struct matrix *x,
                    const int32_t *label, const struct scratch *scratch, int64_t trial, struct scores *f)
{
#pragma omp parallel for schedule(dynamic, 16)
    for (int64_t i = 0; i < x->rows; i++) {
        const struct scratch *own = &scratch[thread_number()];
        int64_t place = trial * x->rows + i;
        f->reached[place] = 1;
        if (label[i] != UNKNOWN) {
            scores_row(f, trial, i)[label[i]] = f->confidence[place] = 1;
            continue;
        }
        matrix_rows_f64(x, i, 1, own->row);
        kernel_row(known, own->row, 0, own->kernel);
        svm_predict_values(model, own->kernel, own->decisions);
        count_votes(model, own->decisions, scores_row(f, trial, i));
        f->confidence[place] = confidence(model, own->decisions, scores_best(f, trial, i));
    }
}

static struct scratch *take_scratch(struct arena *arena, const struct training *known, int64_t classes)
{
    struct scratch *scratch = ARENA_TAKE(arena, struct scratch, threads_count());
    for (int t = 0; scratch && t < threads_count(); t++)
        scratch[t] =
            (struct scratch){ARENA_TAKE(arena, double, known->columns), ARENA_TAKE(arena, double, classes *classes / 2),
                             ARENA_TAKE(arena, struct svm_node, known->count + 2)};
    return scratch;
}

static bool label_trial(const struct matrix *x, const struct labels *y, int64_t trial, double cost, struct scores *f,
                        struct error *error)
{
    int64_t n = labels_count(y, trial, NULL);
    if (n == 0)
        return FAIL(error, "no row has a label; give some with pack --labels or holdout");
    if (!memory_check((double)n * (16 * (double)n + 8 * (double)x->columns), "the kernel of the labelled rows",
                      "label fewer, or use knn and poisson", error))
        return false;
    struct arena arena = {.error = error};
    struct training known = {n, x->columns, ARENA_TAKE(&arena, double, n * x->columns), ARENA_TAKE(&arena, double, n),
                             0};
    int64_t *order = ARENA_TAKE(&arena, int64_t, n);
    struct svm_node *nodes = ARENA_TAKE(&arena, struct svm_node, n * (n + 2)),
                    **rows = ARENA_TAKE(&arena, struct svm_node *, n);
    struct scratch *scratch = take_scratch(&arena, &known, y->classes.count);
    if (arena.failed)
        return arena_free(&arena);
    gather(x, labels_trial(y, trial), order, &known);
    bool ok = isnormal(known.scale) || FAIL(error, "the labelled rows are all zero, or too large to add up");
    if (ok) {
        struct svm_model *model = train(&known, cost, nodes, rows);
        verbose("trial %" PRId64 ": %d of %" PRId64 " labelled rows are support vectors", trial + 1, model->l, n);
        predict(model, &known, x, labels_trial(y, trial), scratch, trial, f);
        svm_free_and_destroy_model(&model);
    }
    return arena_free(&arena) && ok;
}

bool support_vectors_label(const struct matrix *x, const struct labels *y, double cost, struct scores *f,
                           struct error *error)
{
    bool ok = check_histograms(x, error) && scores_create(f, y->rows, y->trials, &y->classes, error);
    struct progress progress;
    progress_start(&progress, "training", y->trials);
    for (int64_t trial = 0; ok && trial < y->trials; trial++) {
        ok = label_trial(x, y, trial, cost, f, error);
        progress_add(&progress, 1);
    }
    progress_end(&progress);
    return ok;
}
