/*
 * JSON and .xlsx. Text that opens with '<' is put in a workbook, whose parts it gives with a NUL between them, since
 * hardly any change to a zip archive passes its checksums. Whatever is accepted must be CSV with rows of one width.
 */
#include "import/json.h"
#include "import/xlsx.h"
#include "pack.h"
#include "text/splitter.h"
#include "text/text.h"

#include <string.h>
#include <zip.h>

static void add_part(zip_t *zip, const char *name, const char *text)
{
    zip_int64_t place = zip_file_add(zip, name, zip_source_buffer(zip, text, strlen(text), 0), 0);
    if (place < 0 || zip_set_file_compression(zip, (zip_uint64_t)place, ZIP_CM_STORE, 0) != 0)
        abort();
}

static void make_workbook(struct input *in)
{
    static const char *const names[] = {"xl/sheet", "xl/strings", "xl/styles", "xl/workbook.xml"};
    zip_source_t *bytes = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = zip_open_from_source(bytes, ZIP_TRUNCATE, NULL);
    zip_stat_t status;
    zip_source_keep(bytes);
    add_part(zip, "xl/_rels/workbook.xml.rels",
             "<a><b Id='1' Type='/worksheet' Target='sheet'/><b Type='/sharedStrings' Target='strings'/>"
             "<b Type='/styles' Target='styles'/></a>");
    const char *part = in->bytes;
    for (int i = 0; i < 4 && part < in->bytes + in->size; i++, part += strlen(part) + 1)
        add_part(zip, names[i], part);
    if (zip_close(zip) != 0 || zip_source_stat(bytes, &status) != 0 || zip_source_open(bytes) != 0)
        abort();
    input_free(in);
    in->bytes = calloc(status.size + 1, 1);
    in->size = zip_source_read(bytes, in->bytes, status.size);
    zip_source_close(bytes);
    zip_source_free(bytes);
}

static void check_rectangular(const struct input *in)
{
    struct error error;
    struct splitter s = {.next = {in->bytes, 1}, .separator = ','};
    int64_t width = 0;
    while (splitter_next(&s, &error)) {
        if (width > 0 && s.count != width)
            abort();
        width = s.count;
    }
    if (s.failed && !strstr(error.text, "limit") && !strstr(error.text, "memory"))
        abort();
    splitter_free(&s);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct input in;
    if (!input_from_memory("input", data, (int64_t)size, &in, &error))
        return 0;
    if (input_starts_with(&in, "<", 1))
        make_workbook(&in);
    if (xlsx_recognise(&in)
            ? xlsx_convert(&in, NULL, &error)
            : text_decode(&in, NULL, &error) && json_recognise(in.bytes) && json_convert(&in, size % 2, &error))
        check_rectangular(&in);
    input_free(&in);
    return 0;
}
