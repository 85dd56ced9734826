/* A column with a vector in each cell becomes a block of features. Each distinct cell is read once. */
#include "frame/frame.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "text/vector_cell.h"

#include <math.h>
#include <string.h>

enum { VALUES_JUDGED = 100 };

/* 0 for a missing cell. */
static int64_t read_vector(const char *text, double *values, int64_t room)
{
    int64_t length = vector_cell_read(text, values, room);
    return length == NOT_A_VECTOR && figure_is_missing(cell_of(text)) ? 0 : length;
}

/* The usual length, by majority vote; 0 unless most values are vectors. Lists of tags, such as [3, 7], vary in theirs.
 */
static int64_t find_length(const struct names *values)
{
    int64_t length = 0, votes = 0, balance = 0, judged = min64(values->count, VALUES_JUDGED);
    bool varies = false, has_fractions = false;
    for (int64_t i = 0; i < judged; i++) {
        const char *text = names_at(values, i * values->count / judged);
        int64_t own = read_vector(text, NULL, 0);
        balance += own == NOT_A_VECTOR ? -1 : own != 0;
        has_fractions |= strchr(text, '.') != NULL;
        if (own > 0) {
            varies |= length > 0 && own != length;
            length = votes == 0 ? own : length;
            votes += own == length ? 1 : -1;
        }
    }
    return balance <= 0 || (varies && !has_fractions) ? 0 : max64(length, 1);
}

static void explain_stray(const char *text, int64_t wanted, struct error *error)
{
    int64_t length = read_vector(text, NULL, 0);
    if (length == VECTOR_CUT_SHORT)
        error_set(error,
                  "the embedding '%s' is cut short, as by the ... with which NumPy prints a long array; "
                  "write each with .tolist(), or save them all as .npy",
                  shown(text).text);
    else if (length == NOT_A_VECTOR)
        error_set(error, "'%s' is not a list of finite numbers like the others", shown(text).text);
    else
        error_set(error, "the embedding has %" PRId64 " number%s where %" PRId64 " are expected", length,
                  plural(length), wanted);
}

enum column_reading frame_convert_embedding(struct frame *f, int64_t c, int64_t *culprit, struct error *error)
{
    struct frame_column *column = &f->columns[c];
    const struct names *values = &column->categories.classes;
    int64_t length = column->role == ROLE_EMBEDDING ? column->coded : find_length(values), stray = values->count;
    if (length == 0)
        return NOT_CONVERTED;
    if (!memory_check(8.0 * (double)values->count * (double)length, "the embeddings", "a .npy is smaller", error) ||
        !ALLOCATE(column->vectors, values->count * length, error))
        return CONVERSION_FAILED;
#pragma omp parallel for reduction(min : stray) if (values->count * length > VALUES_FOR_THREADS)
    for (int64_t i = 0; i < values->count; i++) {
        int64_t own = read_vector(names_at(values, i), column->vectors + i * length, length);
        for (int64_t k = 0; own == 0 && k < length; k++)
            column->vectors[i * length + k] = NAN;
        stray = own == 0 || own == length ? stray : min64(stray, i);
    }
    if (stray < values->count) {
        *culprit = stray;
        explain_stray(names_at(values, stray), length, error);
        return CONVERSION_CUT;
    }
    column->role = ROLE_EMBEDDING;
    column->coded = length;
    column->cells.missing = 0;
    for (int64_t i = 0; i < f->values.rows; i++)
        column->cells.missing += isnan(column_vector(column, i)[0]) != 0;
    names_free(&column->categories.classes);
    name_index_free(&column->index);
    return CONVERTED;
}
