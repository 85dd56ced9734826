/* For a filter that puts rows before the user. */
#ifndef SEEP_CLI_ROW_DISPLAY_H
#define SEEP_CLI_ROW_DISPLAY_H

#include "advise/advice_file.h"
#include "cli/filter.h"

#define OPTION_SHOW(to) OPTION_LIST(0, "show", to, "COLUMNS", "show these of the rows' columns, or all, or none")

/* Before filter_read. */
struct row_records filter_wants_rows(struct filter *io);

/* Before filter_read: ask for what filter_write_advice shows. `show` is the list of OPTION_SHOW. */
struct advice_file filter_wants_advice_file(struct filter *io, enum advice_kind kind, const struct names *show);

/* Does not return on failure. */
void filter_write_advice(struct filter *io, const struct advice_file *file, const struct advice *advice);

#endif
