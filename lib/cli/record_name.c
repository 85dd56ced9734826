#include "cli/record_name.h"

#include "base/numbers.h"

#include <ctype.h>
#include <string.h>

/* Leaves room for the endings of records that go with another, such as W-metric. */
enum { LONGEST_NAME = 24 };

static const struct {
    const char *name, *type;
} reserved[] = {
    {"history", "names"}, {"id", "names"},      {"columns", "names"}, {"text", "names"},       {"y", "labels"},
    {"truth", "labels"},  {"image", "images"},  {"patch", "images"},  {"codebook", "matrix"},  {"X", "matrix"},
    {"Z", "matrix"},      {"fit", "fit"},       {"W", "graph"},       {"F", "scores"},         {"part", "part"},
    {"file", "names"},    {"skipped", "names"}, {"source", "names"},  {"source-row", "names"}, {"source-file", "names"},
};

static bool is_well_formed(const char *name)
{
    int length = 0;
    while (isalnum((unsigned char)name[length]) || (length > 0 && (name[length] == '_' || name[length] == '-')))
        length++;
    return length > 0 && length <= LONGEST_NAME && !name[length];
}

bool record_name_check(const struct contents *contents, const char *name, const struct record_type *type,
                       struct error *error)
{
    if (!is_well_formed(name))
        return FAIL(error, "'%s' cannot name a record: use up to %d letters and digits, with - or _ between them", name,
                    LONGEST_NAME);
    if (strcmp(name, "copies") == 0 || strncmp(name, "all-", 4) == 0 || strstr(name, "-metric"))
        return FAIL(error, "the name %s is kept for seep's own use; choose another", name);
    if (strcmp(name, "image") == 0 && type == &names_record) /* pictures left in their files */
        return true;
    for (int i = 0; i < COUNT_OF(reserved); i++)
        if (strcmp(reserved[i].name, name) == 0)
            return strcmp(reserved[i].type, type->name) == 0 ||
                   FAIL(error, "the name %s is kept for a record of type %s; choose another", name, reserved[i].type);
    const int64_t place = contents_find(contents, name);
    return place < 0 || strcmp(contents->entries[place].type, type->name) == 0 ||
           FAIL(error, "the stream already has %s, of type %s; choose another name", name,
                contents->entries[place].type);
}
