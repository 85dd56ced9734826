/* Whether a first row of numbers names the columns, as wavelengths, years and 0, 1, 2 do. */
#ifndef SEEP_TABLE_NUMBER_HEADER_H
#define SEEP_TABLE_NUMBER_HEADER_H

#include "table/table_sample.h"

enum verdict { IS_DATA, MAY_BE_DATA, IS_AMBIGUOUS, MAY_BE_HEADER, IS_HEADER };

/* has_names: the row also has words that suit a header. */
enum verdict number_header_judge(const struct sample *sample, int64_t row, bool has_names);

#endif
