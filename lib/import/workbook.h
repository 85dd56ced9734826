/* What the sheets of an .xlsx file share (ECMA-376, part 1, chapter 18): their list, strings and number formats. */
#ifndef SEEP_IMPORT_WORKBOOK_H
#define SEEP_IMPORT_WORKBOOK_H

#include "import/xlsx_number.h"
#include "import/zipped_xml.h"
#include "matrix/names.h"

#define WORKBOOK_PART "xl/workbook.xml"

struct workbook {
    struct zipped_xml archive;
    bool from_1904;
    struct buffer sheet_name, sheet_part; /* of the chosen sheet */
    struct names sheets;                  /* the names of those that are shown */
    int64_t largest_sheet;                /* of those, in bytes of XML */
    struct names strings;
    struct number_format *formats; /* of each style */
    int64_t styles, style_capacity;
};

/* Choose the sheet of this name, or with NULL the first that is shown. The workbook must be freed even if this fails.
 */
bool workbook_open(struct workbook *book, const struct input *in, const char *sheet, struct error *error);

/* If the element that has closed is a piece of a string, add it to `string`. */
bool workbook_add_piece(const struct xml_element *element, struct buffer *string, struct error *error);

/* The sheets' names, for a message. */
void workbook_list_sheets(const struct workbook *book, struct buffer *line);

void workbook_free(struct workbook *book);

#endif
