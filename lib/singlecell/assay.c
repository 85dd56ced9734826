#include "singlecell/assay.h"

#include "array/entries.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "matrix/name_index.h"
#include "text/cell.h"

#include <math.h>
#include <string.h>

/*
 * Files are usually saved without their rarely seen genes, so a missing gene is taken as 0. That is untrue of common
 * ones, so the missing genes may hold at most this share of the fitted entries.
 */
static const double MOST_MISSING_SHARE = 0.1;

void assay_free(struct assay *assay)
{
    matrix_free(&assay->x);
    names_free(&assay->cells);
    names_free(&assay->labels);
    names_free(&assay->genes);
    names_free(&assay->gene_ids);
}

bool assay_make_genes_unique(struct assay *assay, struct error *error)
{
    const struct names *genes = &assay->genes;
    struct names unique = {0};
    struct name_index index = {0};
    struct buffer name = {0};
    int64_t *repeats;
    bool ok = ALLOCATE(repeats, genes->count, error) && name_index_update(&index, genes, error);
    for (int64_t j = 0; ok && j < genes->count; j++) {
        const char *gene = names_at(genes, j);
        int64_t first = name_index_find(&index, genes, gene, (int64_t)strlen(gene));
        for (bool is_taken = first != j; is_taken && !name.failed;) {
            buffer_truncate(&name, 0);
            buffer_print(&name, "%s-%" PRId64, gene, ++repeats[first]);
            is_taken = name_index_find(&index, genes, buffer_text(&name), name.size) >= 0;
        }
        ok = buffer_check(&name, error) && names_add(&unique, first == j ? gene : buffer_text(&name), error);
    }
    free(repeats);
    buffer_free(&name);
    name_index_free(&index);
    names_free(&assay->genes);
    assay->genes = unique;
    return ok;
}

static bool move_sparse(struct matrix *x, const int32_t *place, int64_t columns, struct error *error)
{
    int64_t kept = 0, size = element_size(x->type);
    char *values = x->values;
    for (int64_t i = 0, e = 0; i < x->rows; x->start[++i] = kept)
        for (; e < x->start[i + 1]; e++)
            if (place[x->column[e]] >= 0) {
                memmove(values + kept * size, values + e * size, (size_t)size);
                x->column[kept++] = place[x->column[e]];
            }
    x->columns = columns;
    return entries_tidy(x, kept, error);
}

static bool move_dense(struct matrix *x, const int32_t *place, int64_t columns, struct error *error)
{
    struct matrix moved;
    int64_t size = element_size(x->type);
    if (!matrix_dense(&moved, x->rows, columns, x->type, error))
        return false;
    for (int64_t i = 0; i < x->rows; i++)
        for (int64_t j = 0; j < x->columns; j++)
            if (place[j] >= 0)
                memcpy((char *)moved.values + (i * columns + place[j]) * size,
                       (char *)x->values + (i * x->columns + j) * size, (size_t)size);
    matrix_free(x);
    *x = moved;
    return true;
}

bool assay_move_genes(struct assay *assay, const int32_t *place, const struct names *genes, struct error *error)
{
    bool stays = genes->count == assay->x.columns;
    for (int64_t j = 0; j < assay->x.columns; j++)
        stays &= place[j] == j;
    names_free(&assay->genes);
    names_free(&assay->gene_ids);
    return names_copy(genes, &assay->genes, error) &&
           (stays || (matrix_is_sparse(&assay->x) ? move_sparse : move_dense)(&assay->x, place, genes->count, error));
}

static int64_t look_up(const struct name_index *index, const struct names *wanted, const struct names *own,
                       int32_t *place)
{
    int64_t found = 0;
    for (int64_t j = 0; j < own->count; j++) {
        place[j] = (int32_t)name_index_find(index, wanted, names_at(own, j), (int64_t)strlen(names_at(own, j)));
        found += place[j] >= 0;
    }
    return found;
}

bool assay_find_genes(const struct assay *assay, const struct names *wanted, int32_t **place, struct error *error)
{
    struct name_index index = {0};
    bool ok = ALLOCATE(*place, assay->genes.count, error) && name_index_update(&index, wanted, error);
    int64_t by_id = ok ? look_up(&index, wanted, &assay->gene_ids, *place) : 0;
    if (ok && look_up(&index, wanted, &assay->genes, *place) < by_id)
        look_up(&index, wanted, &assay->gene_ids, *place);
    name_index_free(&index);
    return ok;
}

bool assay_record(const struct assay *assay, struct fit *fit, struct error *error)
{
    const struct matrix *x = &assay->x;
    struct fit_step *step = fit_add(fit, ASSAY_STEP, x->columns, error);
    struct arena arena = {.error = error};
    double *values = ARENA_TAKE(&arena, double, x->columns);
    int32_t *cells = ARENA_TAKE(&arena, int32_t, x->columns);
    for (int64_t i = 0; step && !arena.failed && i < x->rows; i++) {
        const int64_t start = matrix_row_start(x, i), count = matrix_row_start(x, i + 1) - start;
        const int32_t *column = matrix_is_sparse(x) ? x->column + start : NULL;
        elements_to_f64(x->type, element_at(x->type, x->values, start), count, values);
        for (int64_t e = 0; e < count; e++)
            cells[column ? column[e] : e] += fabs(values[e]) > 0;
    }
    if (step && !arena.failed)
        elements_to_f64(ELEMENT_I32, cells, x->columns, step->numbers);
    if (!arena_free(&arena) || !step)
        return false;
    return names_copy(&assay->genes, &step->words, error);
}

static bool check_missing(const struct fit_step *step, const int32_t *place, int64_t count, struct error *error)
{
    bool *is_found;
    if (!ALLOCATE(is_found, step->count, error))
        return false;
    for (int64_t j = 0; j < count; j++)
        if (place[j] >= 0)
            is_found[place[j]] = true;
    int64_t missing = 0, commonest = -1;
    double all = 0, lost = 0;
    for (int64_t j = 0; j < step->count; j++) {
        all += step->numbers[j];
        if (is_found[j])
            continue;
        missing++;
        lost += step->numbers[j];
        commonest = commonest < 0 || step->numbers[j] > step->numbers[commonest] ? j : commonest;
    }
    free(is_found);
    if (missing > 0 && lost > MOST_MISSING_SHARE * all)
        return FAIL(error,
                    "%" PRId64 " of the %" PRId64 " genes of --like are missing, such as '%s', and they held %.0f%% of "
                    "its entries; give the file with all its genes, or label both files in one run",
                    missing, step->count, shown(names_at(&step->words, commonest)).text, 100 * lost / all);
    if (missing > 0)
        notice("%" PRId64 " of the %" PRId64 " genes of --like are missing, such as '%s', and are taken as 0", missing,
               step->count, shown(names_at(&step->words, commonest)).text);
    return true;
}

bool assay_follow(struct assay *assay, const struct fit_step *step, struct fit *fit, struct error *error)
{
    bool has_genes = step->words.count > 0;
    if (has_genes && step->words.count != step->count)
        return FAIL(error, "the stream of --like has a corrupt fit");
    if (has_genes != (assay->genes.count > 0))
        return FAIL(error, "only one of this and --like is an embedding from obsm; choose the same part of each file");
    if (!has_genes && assay->x.columns != step->count)
        return FAIL(error,
                    "the columns differ from those of --like: there are %" PRId64 " where %" PRId64 " are expected",
                    assay->x.columns, step->count);
    int32_t *place = NULL;
    bool ok = !has_genes || (assay_find_genes(assay, &step->words, &place, error) &&
                             check_missing(step, place, assay->genes.count, error) &&
                             assay_move_genes(assay, place, &step->words, error));
    free(place);
    struct fit_step *copy = ok ? fit_add(fit, ASSAY_STEP, step->count, error) : NULL;
    if (copy)
        memcpy(copy->numbers, step->numbers, (size_t)step->count * sizeof *step->numbers);
    return copy && names_copy(&step->words, &copy->words, error);
}
