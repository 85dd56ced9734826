#include "import/zipped_xml.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "matrix/limits.h"

#include <expat.h>
#include <string.h>

enum { PIECE = 1 << 16, LONGEST_NAME = 32 };

struct parsing {
    XML_Parser parser;
    struct xml_handlers handlers;
    void *state;
    struct error *error;
    bool failed;
    int depth;
    char names[MOST_XML_DEPTH + 1][LONGEST_NAME]; /* of the open elements, after "" */
    struct buffer text;
    int64_t since_tag; /* bytes given to expat since it last found one */
};

bool zipped_xml_open(struct zipped_xml *archive, const struct input *in)
{
    zip_source_t *source = zip_source_buffer_create(in->bytes, (zip_uint64_t)in->size, 0, NULL);
    *archive = (struct zipped_xml){source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL, in->size, 0};
    if (!archive->zip)
        zip_source_free(source);
    return archive->zip;
}

int64_t zipped_xml_size(const struct zipped_xml *archive, const char *part)
{
    const int64_t past_any_limit = INT64_MAX / 16;
    zip_stat_t entry;
    if (zip_stat(archive->zip, part, ZIP_FL_NOCASE, &entry) != 0)
        return -1;
    return entry.size < (uint64_t)past_any_limit ? (int64_t)entry.size : past_any_limit;
}

static const char *local_name(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *xml_attribute(const struct xml_element *element, const char *name)
{
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (strcmp(local_name(pair[0]), name) == 0)
            return pair[1];
    return "";
}

bool xml_is(const struct xml_element *element, const char *parent, const char *name)
{
    return strcmp(element->name, name) == 0 && strcmp(element->parent, parent) == 0;
}

static void after_tag(struct parsing *p, bool ok)
{
    buffer_truncate(&p->text, 0);
    p->since_tag = 0;
    p->failed = !ok;
    if (!ok)
        XML_StopParser(p->parser, XML_FALSE);
}

static void open_element(void *data, const char *name, const char **attributes)
{
    struct parsing *p = data;
    if (p->failed)
        return;
    if (p->depth == MOST_XML_DEPTH) {
        after_tag(p, FAIL(p->error, "the XML is nested deeper than the limit of %d", MOST_XML_DEPTH));
        return;
    }
    const struct xml_element element = {
        .name = local_name(name), .parent = p->names[p->depth], .attributes = attributes};
    memccpy(p->names[++p->depth], element.name, '\0', LONGEST_NAME - 1);
    after_tag(p, !p->handlers.open || p->handlers.open(p->state, &element, p->error));
}

static void close_element(void *data, const char *name)
{
    struct parsing *p = data;
    if (p->failed)
        return;
    const struct xml_element element = {
        .name = local_name(name), .parent = p->names[--p->depth], .text = {buffer_text(&p->text), p->text.size}};
    after_tag(p, buffer_check(&p->text, p->error) &&
                     (!p->handlers.close || p->handlers.close(p->state, &element, p->error)));
}

static void add_text(void *data, const char *text, int length)
{
    buffer_add(&((struct parsing *)data)->text, text, length);
}

static void refuse_dtd(void *data, const char *name, const char *system_id, const char *public_id, int has_subset)
{
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    after_tag(data, FAIL(((struct parsing *)data)->error, "the XML has a DTD, which no workbook may"));
}

static bool feed(struct parsing *p, zip_file_t *file, const char *part, int64_t size)
{
    char piece[PIECE];
    for (zip_int64_t got = 1; got > 0;) {
        got = zip_fread(file, piece, sizeof piece);
        size -= got;
        p->since_tag += got;
        if (got < 0 || size < 0)
            return FAIL(p->error, "%s is corrupt: %s", part,
                        got < 0 ? zip_file_strerror(file) : "it is longer than its stated size");
        if (p->since_tag > 2 * MOST_TEXT)
            return FAIL(p->error, "a text in %s is longer than the limit of %s", part, size_text(MOST_TEXT).text);
        if (XML_Parse(p->parser, piece, (int)got, got == 0) != XML_STATUS_OK)
            return !p->failed &&
                   FAIL(p->error, "%s is corrupt: %s", part, XML_ErrorString(XML_GetErrorCode(p->parser)));
    }
    return true;
}

bool zipped_xml_parse(struct zipped_xml *archive, const char *part, struct xml_handlers handlers, void *state,
                      struct error *error)
{
    int64_t size = zipped_xml_size(archive, part);
    if (size < 0)
        return FAIL(error, "%s is missing from the archive", shown(part).text);
    archive->inflated += size;
    if (!input_may_inflate(part, archive->file_size, archive->inflated, error))
        return false;
    zip_file_t *file = zip_fopen(archive->zip, part, ZIP_FL_NOCASE);
    if (!file)
        return FAIL(error, "%s cannot be read: %s", part, zip_strerror(archive->zip));
    struct parsing p = {.parser = XML_ParserCreate(NULL), .handlers = handlers, .state = state, .error = error};
    bool ok = p.parser || FAIL(error, "out of memory");
    if (ok) {
        XML_SetUserData(p.parser, &p);
        XML_SetElementHandler(p.parser, open_element, close_element);
        XML_SetCharacterDataHandler(p.parser, add_text);
        XML_SetStartDoctypeDeclHandler(p.parser, refuse_dtd);
        ok = feed(&p, file, part, size);
        XML_ParserFree(p.parser);
    }
    buffer_free(&p.text);
    zip_fclose(file);
    return ok;
}

void zipped_xml_close(struct zipped_xml *archive)
{
    if (archive->zip)
        zip_discard(archive->zip);
    archive->zip = NULL;
}
