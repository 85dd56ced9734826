/* Whether the commas and points in a file's numbers can be trusted to be decimal marks. */
#ifndef SEEP_TABLE_DECIMAL_MARKS_H
#define SEEP_TABLE_DECIMAL_MARKS_H

#include "table/table.h"
#include "text/figure.h"

struct decimal_mark {
    int64_t line; /* of its first use, or 0 */
    struct shown example;
    bool is_proved; /* by a number such as 0,5, where it cannot separate thousands */
};

/* Start from {0}. */
struct decimal_marks {
    struct decimal_mark comma, point;
};

/* Take note of a cell of the table's current row, if it is a number. */
void decimal_marks_see(struct decimal_marks *marks, const struct table *t, int64_t column);

/* The mark that some number proves to be the decimal one, if just one is. */
enum convention decimal_marks_proved(const struct decimal_marks *marks);

/* Does the number have this mark where it could separate thousands, as in 1,234? */
bool may_group_thousands(struct cell number, char mark);

/* Fails if both are used, or if the commas may all separate thousands. Semicolons between cells vouch for commas. */
bool decimal_marks_check(const struct decimal_marks *marks, const struct table *t, struct error *error);

#endif
