/* A workbook's numbers as text. A date is a count of days that only its cell's number format marks as one. */
#ifndef SEEP_IMPORT_XLSX_NUMBER_H
#define SEEP_IMPORT_XLSX_NUMBER_H

#include "base/buffer.h"

struct number_format {
    bool has_date, has_time;
    uint8_t digits; /* to which a whole number is padded with zeros, as postal codes and ids are */
};

/* The formats that have a number and no code (ECMA-376, part 1, 18.8.30), and those such as "d-mmm-yy". */
struct number_format number_format_built_in(int64_t id);
struct number_format number_format_from_code(const char *code);

/* Add the stored number to `out`: a date as ISO 8601, and otherwise without loss. False if it is no number. */
bool xlsx_spell_number(const char *stored, struct number_format format, bool from_1904, struct buffer *out);

#endif
