/* The step of a fit that says what became of each column of a user's table, and so where the columns of X came from. */
#ifndef SEEP_TABLE_COLUMN_STEP_H
#define SEEP_TABLE_COLUMN_STEP_H

#include "matrix/fit.h"

/* It has NUMBERS_A_COLUMN numbers for each column, and as words the column's name followed by its categories. */
#define COLUMN_STEP "columns"
enum { AT_ROLE, AT_FILL, AT_CATEGORIES, NUMBERS_A_COLUMN };

/* The codes are written in `fit`, so they never change. */
enum role {
    ROLE_UNDECIDED,
    ROLE_NUMBER,
    ROLE_CATEGORY,
    ROLE_IGNORED,
    ROLE_ID,
    ROLE_LABEL,
    ROLE_TEXT,
    ROLE_EMBEDDING,  /* with the fill of its first coordinate */
    ROLE_COORDINATE, /* no column of the table, but each further coordinate of the embedding before it */
    /* Numbers whose spelling left a choice, and how it was made. */
    ROLE_DECIMAL_POINT,
    ROLE_DECIMAL_COMMA,
    ROLE_DAY_FIRST,
    ROLE_MONTH_FIRST,
    ROLE_DATE, /* dates or times whose spelling left none */
    ROLES
};

static inline bool role_is_feature(enum role role)
{
    return role < ROLE_IGNORED || role > ROLE_LABEL;
}

struct fitted_column {
    enum role role;
    const char *name;
    const double *numbers;  /* its own in the step; those of an embedding's further coordinates follow */
    int64_t features;       /* its columns of X */
    int64_t first_category; /* in the step's words */
};

/* It borrows from the step. Release with free(at). */
struct fitted_columns {
    const struct names *words;
    struct fitted_column *at;
    int64_t count;
};

/* Fails if the step is corrupt. */
bool column_step_read(const struct fit_step *step, struct fitted_columns *out, struct error *error);

/* The columns of X that came from one column of the table. */
enum block_kind { BLOCK_NUMBER, BLOCK_CATEGORY, BLOCK_EMBEDDING };
struct source_block {
    int64_t first, count;
    enum block_kind kind;
};

/* Release with free(at). */
struct source_blocks {
    struct source_block *at;
    int64_t count;
    int64_t columns; /* of X as pack wrote it, which the blocks cover in order */
};

/* There are none if fit is NULL or did not begin with a table or a dense matrix. Fails if the step is corrupt. */
bool source_blocks_from_fit(const struct fit *fit, struct source_blocks *out, struct error *error);

#endif
