#include "cli/pixels.h"

#include "picture/picture_file.h"

#include <string.h>

bool filter_links_pictures(const struct filter *io, const char *name)
{
    return strcmp(name, "image") == 0 && filter_has(io, name) &&
           strcmp(io->relay.all.entries[relay_find(&io->relay, name)].type, names_record.name) == 0;
}

static bool read_files(struct filter *io, struct error *error)
{
    const struct names *files = io->relay.slots[relay_find(&io->relay, "image")].value;
    return picture_files_load(files, 0, files->count, false, &io->linked_pixels, error);
}

const struct images *filter_needs_pixels(struct filter *io)
{
    if (!filter_links_pictures(io, "image"))
        return filter_needs_images(io, "image");
    filter_needs_names(io, "image");
    io->read_files = read_files;
    return &io->linked_pixels;
}

const struct matrix *filter_needs_vectors(struct filter *io, const char *from)
{
    const char *name = filter_vectors_name(io, from);
    if (strcmp(name, "image") != 0)
        return filter_needs_matrix(io, name);
    io->pixels = filter_needs_pixels(io);
    io->pixel_ids = filter_wants_names(io, "id");
    return &io->pixel_view;
}

const struct stored_matrix *filter_stores_vectors(struct filter *io, const char *from)
{
    struct error error;
    const char *name = filter_vectors_name(io, from);
    const bool is_pixels = strcmp(name, "image") == 0;
    struct stored_matrix *stored =
        is_pixels ? &io->relay.slots[relay_find(&io->relay, name)].stored : relay_stores(&io->relay, name, &error);
    if (!stored)
        filter_fail(io, &error);
    if (is_pixels)
        stored->whole = filter_needs_vectors(io, name);
    return stored;
}
