#include "pack/picture_rows.h"

#include "base/numbers.h"
#include "pack/id_lookup.h"
#include "picture/folder.h"

#include <stdlib.h>

bool picture_rows_read(struct dataset *data, const struct source *sources, int64_t count,
                       const struct pack_options *how, struct picture_size resize, const struct names *like,
                       struct error *error)
{
    struct folder folder = {0};
    struct picture_file form;
    const struct folder_options options = {resize, how->embed < 0 ? EMBEDDED_BYTES : how->embed, like ? &form : NULL,
                                           how->skip_bad};
    bool ok = !like || picture_files_at(like, 0, &form, error) || FAIL_IN(error, "%s", how->like);
    for (int64_t i = 0; ok && i < count; i++)
        ok = folder_list(&folder, sources[i].path, error);
    ok = ok && ids_check(&folder.paths, error) && folder_load(&folder, &options, error) &&
         (!how->folder_labels || folder_labels(&folder, &data->own_labels, error));
    data->rows = folder.paths.count;
    data->ids = folder.paths;
    data->files = folder.files;
    data->images = folder.images;
    data->sound_rows = folder.sound;
    names_free(&folder.subfolders);
    return ok;
}

static bool keep_labels(struct labels *y, const int64_t *rows, int64_t count, struct error *error)
{
    struct labels all = *y;
    if (!all.label)
        return true;
    *y = (struct labels){0};
    const bool ok = labels_take_rows(&all, rows, count, y, error) && labels_tidy(y, error);
    labels_free(&all);
    return ok;
}

static bool keep_nodes(struct graph *w, const int64_t *rows, int64_t count, struct error *error)
{
    struct graph all = *w;
    if (!all.start)
        return true;
    *w = (struct graph){0};
    const bool ok = graph_take_nodes(&all, rows, count, w, error);
    graph_free(&all);
    return ok;
}

bool picture_rows_drop_bad(struct dataset *data, struct error *error)
{
    const int64_t *rows = data->sound_rows, count = max64(data->files.count, data->text.count);
    if (!rows || count == data->rows)
        return true;
    struct names all = data->ids;
    data->ids = (struct names){0};
    bool ok = true;
    for (int64_t i = 0; ok && i < data->rows; i++) {
        const bool is_sound = data->ids.count < count && rows[data->ids.count] == i;
        ok = names_add(is_sound ? &data->ids : &data->skipped, names_at(&all, i), error);
    }
    names_free(&all);
    data->rows = count;
    return ok && keep_labels(&data->y, rows, count, error) && keep_labels(&data->truth, rows, count, error) &&
           keep_labels(&data->asked, rows, count, error) && keep_nodes(&data->w, rows, count, error);
}
