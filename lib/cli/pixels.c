#include "cli/pixels.h"

#include <string.h>

bool filter_links_pictures(const struct filter *io, const char *name)
{
    return strcmp(name, "image") == 0 && filter_has(io, name) &&
           strcmp(io->relay.all.entries[relay_find(&io->relay, name)].type, names_record.name) == 0;
}
