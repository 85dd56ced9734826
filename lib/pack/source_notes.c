#include "pack/source_notes.h"

#include "table/table_note.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool find_lasting_path(const struct source *source, char path[PATH_MAX])
{
    struct stat status;
    return strcmp(source->path, "-") != 0 && realpath(source->path, path) && stat(path, &status) == 0 &&
           S_ISREG(status.st_mode);
}

bool note_tables(struct dataset *data, const struct source *sources, const struct table *tables, int64_t count,
                 const struct frame *f, const struct pack_options *how, struct error *error)
{
    char path[PATH_MAX];
    int64_t bytes = 0, piped_bytes = 0;
    for (int64_t i = 0; i < count; i++) {
        bytes += sources[i].in.size;
        piped_bytes += find_lasting_path(&sources[i], path) ? 0 : sources[i].in.size;
    }
    if (how->keep_rows == KEEP_NEVER || (how->keep_rows == KEEP_AUTO && piped_bytes > HELD_TABLE_BYTES))
        return true;
    for (int64_t i = 0; i < count; i++) {
        const struct source *source = &sources[i];
        const bool holds =
            bytes <= HELD_TABLE_BYTES || how->keep_rows == KEEP_ALWAYS || !find_lasting_path(source, path);
        const struct table_origin origin = {.path = holds ? basename(source->in.name) : path,
                                            .member = source->member ? source->member : "",
                                            .encoding = how->encoding ? how->encoding : "",
                                            .flags = (how->transpose ? NOTE_TRANSPOSED : 0) |
                                                     (source->in.had_byte_order_mark ? NOTE_BYTE_ORDER_MARK : 0),
                                            .id_column = frame_column_with_role(f, ROLE_ID),
                                            .label_column = frame_column_with_role(f, ROLE_LABEL)};
        if (!table_note_add(&data->source, &tables[i], &origin, holds, error))
            return false;
    }
    return true;
}
