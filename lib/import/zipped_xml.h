/* The XML parts of a zip archive in memory, parsed by expat as they are inflated. Namespace prefixes are dropped. */
#ifndef SEEP_IMPORT_ZIPPED_XML_H
#define SEEP_IMPORT_ZIPPED_XML_H

#include "text/cell.h"
#include "text/input.h"

#include <zip.h>

enum { MOST_XML_DEPTH = 64 };

struct xml_element {
    const char *name, *parent;
    const char **attributes; /* when it opens */
    struct cell text;        /* when it closes: what follows its last child, with a NUL after it */
};

/* Either may be NULL. */
struct xml_handlers {
    bool (*open)(void *state, const struct xml_element *element, struct error *error);
    bool (*close)(void *state, const struct xml_element *element, struct error *error);
};

struct zipped_xml {
    zip_t *zip;
    int64_t file_size, inflated;
};

/* False if the input, which it borrows, is not a sound zip archive. */
bool zipped_xml_open(struct zipped_xml *archive, const struct input *in);

/* The stated size of a part, or -1 if there is none. */
int64_t zipped_xml_size(const struct zipped_xml *archive, const char *part);

/* Fails on bad XML, on a DTD, and when the parts read so far are past the limit on inflation. */
bool zipped_xml_parse(struct zipped_xml *archive, const char *part, struct xml_handlers handlers, void *state,
                      struct error *error);

/* "" if there is none. */
const char *xml_attribute(const struct xml_element *element, const char *name);

bool xml_is(const struct xml_element *element, const char *parent, const char *name);

void zipped_xml_close(struct zipped_xml *archive);

#endif
