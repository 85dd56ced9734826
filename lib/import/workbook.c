#include "import/workbook.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"
#include "matrix/name_index.h"

#include <string.h>
#include <utf8proc.h>

enum { MOST_SHEETS_NAMED = 20, MOST_FORMAT_ID = 1 << 16 };

struct opening {
    struct workbook *book;
    const char *wanted;
    struct names sheet_ids, sheet_parts; /* the worksheets, as the relationships list them; not the charts */
    struct name_index sheet_index;
    struct buffer strings_part, styles_part, other_part, string;
    struct number_format *by_id;
};

static void set_part(struct buffer *part, const char *target)
{
    buffer_truncate(part, 0);
    buffer_print(part, "%s%s", *target == '/' ? "" : "xl/", target + (*target == '/'));
}

static bool open_relationship(void *state, const struct xml_element *element, struct error *error)
{
    struct opening *o = state;
    const char *type = strrchr(xml_attribute(element, "Type"), '/'), *target = xml_attribute(element, "Target");
    if (type && strcmp(type, "/sharedStrings") == 0)
        set_part(&o->strings_part, target);
    if (type && strcmp(type, "/styles") == 0)
        set_part(&o->styles_part, target);
    return !type || strcmp(type, "/worksheet") != 0 ||
           (names_add(&o->sheet_ids, xml_attribute(element, "Id"), error) &&
            names_add(&o->sheet_parts, target, error) && name_index_update(&o->sheet_index, &o->sheet_ids, error));
}

static bool open_in_workbook(void *state, const struct xml_element *element, struct error *error)
{
    struct opening *o = state;
    struct workbook *book = o->book;
    if (xml_is(element, "workbook", "workbookPr"))
        book->from_1904 |= cell_is_among(cell_of(xml_attribute(element, "date1904")), "1|true|");
    const char *name = xml_attribute(element, "name"), *id = xml_attribute(element, "id");
    int64_t place = xml_is(element, "sheets", "sheet")
                        ? name_index_find(&o->sheet_index, &o->sheet_ids, id, (int64_t)strlen(id))
                        : -1;
    if (place < 0)
        return true;
    bool is_shown = !cell_is_among(cell_of(xml_attribute(element, "state")), "hidden|veryHidden|");
    if (book->sheet_part.size == 0 && (o->wanted ? strcasecmp(name, o->wanted) == 0 : is_shown)) {
        buffer_print(&book->sheet_name, "%s", name);
        set_part(&book->sheet_part, names_at(&o->sheet_parts, place));
    }
    set_part(&o->other_part, names_at(&o->sheet_parts, place));
    if (is_shown)
        book->largest_sheet = max64(book->largest_sheet, zipped_xml_size(&book->archive, buffer_text(&o->other_part)));
    return !is_shown || names_add(&book->sheets, name, error);
}

/* The formats' codes come before the styles that use them. */
static bool open_in_styles(void *state, const struct xml_element *element, struct error *error)
{
    struct opening *o = state;
    struct workbook *book = o->book;
    int64_t id = strtoll(xml_attribute(element, "numFmtId"), NULL, 10);
    id = id > 0 && id < MOST_FORMAT_ID ? id : 0;
    if (id > 0 && xml_is(element, "numFmts", "numFmt"))
        o->by_id[id] = number_format_from_code(xml_attribute(element, "formatCode"));
    if (!xml_is(element, "cellXfs", "xf"))
        return true;
    if (!GROW(book->formats, book->style_capacity, book->styles + 1, error))
        return false;
    book->formats[book->styles++] = o->by_id[id];
    return true;
}

static bool read_styles(struct opening *o, struct error *error)
{
    enum { FIRST_CUSTOM_ID = 164 };
    if (!ALLOCATE(o->by_id, MOST_FORMAT_ID, error))
        return false;
    for (int64_t id = 0; id < FIRST_CUSTOM_ID; id++)
        o->by_id[id] = number_format_built_in(id);
    return zipped_xml_parse(&o->book->archive, o->styles_part.bytes, (struct xml_handlers){.open = open_in_styles}, o,
                            error);
}

/* What XML cannot hold is written as in _x000D_. Returns the character, or 0. */
static int32_t escaped_character(const char *p)
{
    bool is_escape = p[1] == 'x' && strspn(p + 2, "0123456789abcdefABCDEF") == 4 && p[6] == '_';
    int32_t code = is_escape ? (int32_t)strtol(p + 2, NULL, 16) : 0;
    return utf8proc_codepoint_valid(code) ? code : 0;
}

bool workbook_add_piece(const struct xml_element *element, struct buffer *string, struct error *error)
{
    /* A <t> within <rPh> is only a guide to pronunciation. */
    if (strcmp(element->name, "v") != 0 && (strcmp(element->name, "t") != 0 || strcmp(element->parent, "rPh") == 0))
        return true;
    for (const char *p = element->text.text; *p;) {
        uint8_t bytes[4];
        int32_t code = *p == '_' ? escaped_character(p) : 0;
        int64_t length = code ? (int64_t)strlen("_x000D_") : strchrnul(p + 1, '_') - p;
        if (code)
            buffer_add(string, bytes, utf8proc_encode_char(code, bytes));
        else
            buffer_add(string, p, length);
        p += length;
    }
    return buffer_check(string, error) &&
           (string->size <= MOST_TEXT ||
            FAIL(error, "a cell is longer than the limit of %s", size_text(MOST_TEXT).text));
}

static bool close_in_strings(void *state, const struct xml_element *element, struct error *error)
{
    struct opening *o = state;
    if (!xml_is(element, "sst", "si"))
        return workbook_add_piece(element, &o->string, error);
    bool ok = names_add(&o->book->strings, buffer_text(&o->string), error);
    buffer_truncate(&o->string, 0);
    return ok;
}

void workbook_list_sheets(const struct workbook *book, struct buffer *line)
{
    for (int64_t i = 0; i < book->sheets.count && i < MOST_SHEETS_NAMED; i++)
        buffer_print(line, "%s'%s'", i > 0 ? ", " : "", shown(names_at(&book->sheets, i)).text);
    if (book->sheets.count > MOST_SHEETS_NAMED)
        buffer_print(line, " and more");
}

static bool check_has_sheet(struct opening *o, struct error *error)
{
    if (o->book->sheet_part.size > 0)
        return true;
    if (!o->wanted || o->book->sheets.count == 0)
        return FAIL(error, "the workbook shows no sheet of cells");
    workbook_list_sheets(o->book, &o->string);
    return FAIL(error, "there is no sheet '%s'; there is %s", shown(o->wanted).text, buffer_text(&o->string));
}

bool workbook_open(struct workbook *book, const struct input *in, const char *sheet, struct error *error)
{
    *book = (struct workbook){0};
    struct opening o = {.book = book, .wanted = sheet};
    struct zipped_xml *archive = &book->archive;
    bool ok = (zipped_xml_open(archive, in) || FAIL(error, "the zip archive is cut short or corrupt")) &&
              zipped_xml_parse(archive, "xl/_rels/workbook.xml.rels", (struct xml_handlers){.open = open_relationship},
                               &o, error) &&
              zipped_xml_parse(archive, WORKBOOK_PART, (struct xml_handlers){.open = open_in_workbook}, &o, error) &&
              check_has_sheet(&o, error) && (o.styles_part.size == 0 || read_styles(&o, error));
    /* Some writers list the strings and leave the part out when there are none. */
    if (ok && zipped_xml_size(archive, buffer_text(&o.strings_part)) >= 0)
        ok = zipped_xml_parse(archive, buffer_text(&o.strings_part), (struct xml_handlers){.close = close_in_strings},
                              &o, error);
    names_free(&o.sheet_ids);
    names_free(&o.sheet_parts);
    name_index_free(&o.sheet_index);
    buffer_free(&o.strings_part);
    buffer_free(&o.styles_part);
    buffer_free(&o.other_part);
    buffer_free(&o.string);
    free(o.by_id);
    return ok;
}

void workbook_free(struct workbook *book)
{
    zipped_xml_close(&book->archive);
    buffer_free(&book->sheet_name);
    buffer_free(&book->sheet_part);
    names_free(&book->sheets);
    names_free(&book->strings);
    free(book->formats);
}
