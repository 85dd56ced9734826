#include "import/xlsx.h"

#include "base/report.h"
#include "import/grid.h"
#include "import/workbook.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SHEET_ROWS = 1 << 20, MOST_SHEET_COLUMNS = 1 << 14, LETTERS = 26 }; /* Excel's own limits */

enum { FEWEST_ROWS_PAST_COVER = 20 };

enum cell_type { TYPE_NUMBER, TYPE_SHARED, TYPE_BOOLEAN, TYPE_ERROR, TYPE_TEXT };

struct cell_name {
    char text[32];
};

struct sheet {
    const struct workbook *book;
    struct grid grid;
    int64_t column; /* of the current cell; its row is grid.count */
    enum cell_type type;
    struct number_format format;
    bool is_formula;
    struct buffer value, spelled;
    int64_t errors;
    struct cell_name first_error;
};

bool xlsx_recognise(const struct input *in)
{
    struct zipped_xml archive = {0};
    bool is_workbook = input_starts_with(in, "PK\3\4", 4) && zipped_xml_open(&archive, in) &&
                       zipped_xml_size(&archive, WORKBOOK_PART) >= 0;
    zipped_xml_close(&archive);
    return is_workbook;
}

static struct cell_name name_cell(const struct sheet *s)
{
    char letters[4] = "", *first = letters + 3;
    for (int64_t rest = s->column + 1; rest > 0; rest = (rest - 1) / LETTERS)
        *--first = (char)('A' + (rest - 1) % LETTERS);
    struct cell_name name;
    snprintf(name.text, sizeof name.text, "%s%" PRId64, first, s->grid.count + 1);
    return name;
}

/* Empty rows and cells are left out of the file, and a row or cell without a reference follows the last. */
static bool open_row(struct sheet *s, const char *reference, struct error *error)
{
    int64_t row = *reference ? strtoll(reference, NULL, 10) : s->grid.count + 1;
    if (row <= s->grid.count || row > MOST_SHEET_ROWS)
        return FAIL(error, "row %" PRId64 " is out of order, or past the limit of %d", row, MOST_SHEET_ROWS);
    while (s->grid.count + 1 < row)
        if (!grid_end_row(&s->grid, s->grid.count + 1, error))
            return false;
    s->column = -1;
    return true;
}

static bool open_cell(struct sheet *s, const struct xml_element *element, struct error *error)
{
    const char *reference = xml_attribute(element, "r"), *type = xml_attribute(element, "t");
    int64_t number = *reference ? 0 : s->column + 2, style = strtoll(xml_attribute(element, "s"), NULL, 10);
    for (const char *p = reference; *p >= 'A' && *p <= 'Z' && number <= MOST_SHEET_COLUMNS; p++)
        number = LETTERS * number + *p - 'A' + 1;
    if (number < 1 || number > MOST_SHEET_COLUMNS)
        return FAIL(error, "row %" PRId64 ": the cell '%s' is in none of the %d columns", s->grid.count + 1,
                    shown(reference).text, MOST_SHEET_COLUMNS);
    s->column = number - 1;
    s->type = !*type || strcmp(type, "n") == 0 ? TYPE_NUMBER
              : strcmp(type, "s") == 0         ? TYPE_SHARED
              : strcmp(type, "b") == 0         ? TYPE_BOOLEAN
              : strcmp(type, "e") == 0         ? TYPE_ERROR
                                               : TYPE_TEXT;
    s->format = style >= 0 && style < s->book->styles ? s->book->formats[style] : (struct number_format){0};
    s->is_formula = false;
    buffer_truncate(&s->value, 0);
    return true;
}

static bool open_in_sheet(void *state, const struct xml_element *element, struct error *error)
{
    struct sheet *s = state;
    s->is_formula |= xml_is(element, "c", "f");
    if (xml_is(element, "sheetData", "row"))
        return open_row(s, xml_attribute(element, "r"), error);
    return !xml_is(element, "row", "c") || open_cell(s, element, error);
}

static bool find_text(struct sheet *s, const char **text, struct error *error)
{
    const char *value = *text = buffer_text(&s->value);
    if (s->type == TYPE_TEXT)
        return true;
    if (!*value)
        return !s->is_formula || FAIL(error, "its formula has never been worked out; open the file in a spreadsheet "
                                             "and save it again");
    if (s->type == TYPE_SHARED) {
        char *end;
        int64_t place = strtoll(value, &end, 10);
        if (*end || place < 0 || place >= s->book->strings.count)
            return FAIL(error, "the workbook has no string '%s'", shown(value).text);
        *text = names_at(&s->book->strings, place);
    } else if (s->type == TYPE_BOOLEAN) {
        *text = cell_is_among(cell_of(value), "0|false|") ? "FALSE" : "TRUE";
    } else if (s->type == TYPE_ERROR) {
        if (s->errors++ == 0)
            s->first_error = name_cell(s);
        *text = "";
    } else {
        buffer_truncate(&s->spelled, 0);
        if (!xlsx_spell_number(value, s->format, s->book->from_1904, &s->spelled))
            return FAIL(error, "'%s' is not a number", shown(value).text);
        *text = buffer_text(&s->spelled);
    }
    return buffer_check(&s->spelled, error);
}

static bool close_in_sheet(void *state, const struct xml_element *element, struct error *error)
{
    struct sheet *s = state;
    const char *text;
    if (xml_is(element, "sheetData", "row"))
        return grid_end_row(&s->grid, s->grid.count + 1, error);
    if (!xml_is(element, "row", "c"))
        return workbook_add_piece(element, &s->value, error);
    if (s->column < 0)
        return FAIL(error, "a row lies within a cell");
    return (find_text(s, &text, error) && grid_put(&s->grid, s->column, cell_of(text), error)) ||
           FAIL_IN(error, "cell %s", name_cell(s).text);
}

/* A title or a few notes are often the first sheet, and would pass for a small table. */
static bool may_be_cover(const struct sheet *s)
{
    const struct workbook *book = s->book;
    return (s->grid.count < FEWEST_ROWS_PAST_COVER || s->grid.width - s->grid.margin < 2) &&
           book->largest_sheet > zipped_xml_size(&book->archive, book->sheet_part.bytes);
}

static bool check_choice(const struct sheet *s, const char *file, struct error *error)
{
    struct buffer sheets = {0};
    workbook_list_sheets(s->book, &sheets);
    bool ok = !may_be_cover(s) ||
              FAIL(error, "the first of the sheets %s is small, and may be only a cover; choose one with FILE:SHEET",
                   buffer_text(&sheets));
    if (ok && s->book->sheets.count > 1)
        notice("%s: reading the first of the sheets %s; FILE:SHEET chooses another", file, buffer_text(&sheets));
    buffer_free(&sheets);
    return ok;
}

static bool read_sheet(struct workbook *book, struct sheet *s, const char *file, bool was_chosen, struct error *error)
{
    const struct xml_handlers handlers = {open_in_sheet, close_in_sheet};
    const struct shown name = shown(buffer_text(&book->sheet_name));
    if (!zipped_xml_parse(&book->archive, book->sheet_part.bytes, handlers, s, error))
        return FAIL_IN(error, "sheet '%s'", name.text);
    if (!was_chosen && !check_choice(s, file, error))
        return false;
    if (s->errors > 0)
        notice("%s: %" PRId64 " cell%s with an error such as #N/A %s read as empty; the first is %s", file, s->errors,
               plural(s->errors), s->errors == 1 ? "is" : "are", s->first_error.text);
    return s->grid.width > 0 || FAIL(error, "sheet '%s' is empty", name.text);
}

bool xlsx_convert(struct input *in, const char *sheet, struct error *error)
{
    struct workbook book;
    struct sheet s = {.book = &book, .grid.file_size = in->size};
    bool ok = workbook_open(&book, in, sheet, error) && read_sheet(&book, &s, in->name, sheet != NULL, error);
    workbook_free(&book);
    const struct conversion how = {.unit = "row", .header = CONVERTED_MAYBE_HEADED};
    ok = ok && grid_finish(&s.grid, s.grid.margin, how, in, error);
    grid_free(&s.grid);
    buffer_free(&s.value);
    buffer_free(&s.spelled);
    return ok || FAIL_IN(error, "%s", in->name);
}
