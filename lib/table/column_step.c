#include "table/column_step.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

static bool is_whole_within(double value, int64_t least, int64_t most)
{
    return value >= (double)least && value <= (double)most && value == floor(value);
}

static bool add_column(struct fitted_columns *out, const double *numbers, int64_t *word)
{
    if (!is_whole_within(numbers[AT_ROLE], ROLE_NUMBER, ROLES - 1))
        return false;
    enum role role = (enum role)numbers[AT_ROLE];
    if (!is_whole_within(numbers[AT_CATEGORIES], 0, out->words->count - *word - 1))
        return false;
    int64_t categories = (int64_t)numbers[AT_CATEGORIES], name = *word;
    *word += 1 + categories;
    if (role == ROLE_COORDINATE) {
        if (out->count == 0 || out->at[out->count - 1].role != ROLE_EMBEDDING)
            return false;
        out->at[out->count - 1].features++;
        return true;
    }
    int64_t features = role == ROLE_CATEGORY ? categories : role_is_feature(role) && role != ROLE_TEXT;
    out->at[out->count++] = (struct fitted_column){role, names_at(out->words, name), numbers, features, name + 1};
    return true;
}

bool column_step_read(const struct fit_step *step, struct fitted_columns *out, struct error *error)
{
    *out = (struct fitted_columns){.words = &step->words};
    if (!ALLOCATE(out->at, step->count / NUMBERS_A_COLUMN, error))
        return false;
    for (int64_t c = 0, word = 0; c < step->count / NUMBERS_A_COLUMN; c++)
        if (!add_column(out, step->numbers + c * NUMBERS_A_COLUMN, &word))
            return FAIL(error, "the stream has a corrupt fit");
    return true;
}

bool source_blocks_from_fit(const struct fit *fit, struct source_blocks *out, struct error *error)
{
    *out = (struct source_blocks){0};
    if (!fit || fit->count == 0 || strcmp(fit->steps->kind, COLUMN_STEP) != 0)
        return true;
    struct fitted_columns columns;
    bool ok = column_step_read(fit->steps, &columns, error) && ALLOCATE(out->at, columns.count, error);
    for (int64_t c = 0; ok && c < columns.count; c++) {
        const struct fitted_column *column = &columns.at[c];
        enum block_kind kind = column->role == ROLE_CATEGORY    ? BLOCK_CATEGORY
                               : column->role == ROLE_EMBEDDING ? BLOCK_EMBEDDING
                                                                : BLOCK_NUMBER;
        if (column->features > 0)
            out->at[out->count++] = (struct source_block){out->columns, column->features, kind};
        out->columns += column->features;
    }
    free(columns.at);
    return ok;
}
