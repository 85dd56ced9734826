/* Dropping the columns in which a sparse matrix has no entry, so that nothing later pays for its width. */
#ifndef SEEP_CODE_USED_COLUMNS_H
#define SEEP_CODE_USED_COLUMNS_H

#include "matrix/fit.h"
#include "matrix/matrix.h"

#define USED_COLUMNS_STEP "used-columns"

/* Whether arrays as long as x is wide would be large, and larger than x. */
bool has_many_empty_columns(const struct matrix *x);

/* In place, as a new step of fit. A dense matrix is left alone. O(entries log entries), whatever the width. */
bool drop_empty_columns(struct matrix *x, struct fit *fit, struct error *error);

/* Put new rows through such a step, which may have come from a stream. They lose their entries in other columns. */
bool used_columns_replay(const struct fit_step *step, struct matrix *x, struct error *error);

#endif
