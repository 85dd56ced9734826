/* Numbers as people write them: grouped, as money, percentages or measures, and as dates and times. */
#ifndef SEEP_TEXT_FIGURE_H
#define SEEP_TEXT_FIGURE_H

#include "text/cell.h"

enum figure_kind {
    FIGURE_NONE,
    FIGURE_MISSING,
    FIGURE_PLAIN,
    FIGURE_MEASURE, /* with a unit after it */
    FIGURE_MONEY,
    FIGURE_PERCENT, /* as a fraction */
    FIGURE_DATE,    /* in days from 1970 */
    FIGURE_TIME,    /* in days from midnight */
    FIGURE_KINDS
};

/* The two ways to read 1,325 and to read 01/02/2024, in the order of the options' words. */
enum convention { CONVENTION_UNKNOWN, DECIMAL_POINT, DECIMAL_COMMA, DAY_FIRST = 1, MONTH_FIRST, CONVENTIONS };

struct figure {
    enum figure_kind kind;
    double value[CONVENTIONS]; /* under each known convention; NaN where it cannot be read so */
    struct cell unit;          /* or currency; it points into the text */
    bool unit_first;
};

/* What is in a cell of a column of numbers, where N/A and NULL are missing too. */
struct figure figure_read(const char *text);
bool figure_is_missing(struct cell cell);

/* date.c: the part of that which reads dates and times. */
struct figure date_read(struct cell cell);

#endif
