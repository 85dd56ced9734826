/* Where a delimited table begins, and whether it has a header. Only table.c needs this. */
#ifndef SEEP_TABLE_TABLE_LAYOUT_H
#define SEEP_TABLE_TABLE_LAYOUT_H

#include "table/table.h"

/* t->body starts at the top of the text. Sets the separator, the widths and the header, and moves it to the data. */
bool table_find_layout(struct table *t, enum header header, const struct names *expected, struct error *error);

#endif
