/* A sheet of an Excel workbook, as the table text that saving it as CSV would give, but with every digit. */
#ifndef SEEP_IMPORT_XLSX_H
#define SEEP_IMPORT_XLSX_H

#include "text/input.h"

bool xlsx_recognise(const struct input *in);

/* Replace the input with the CSV of the named sheet, or with NULL of the first. Linear time and memory. */
bool xlsx_convert(struct input *in, const char *sheet, struct error *error);

#endif
