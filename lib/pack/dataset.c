/* What the options add to the rows: ids, a graph, labels and the truth. */
#include "pack/dataset.h"

#include "base/report.h"
#include "pack/graph_file.h"
#include "pack/labeller.h"
#include "pack/list_file.h"
#include "pack/picture_rows.h"
#include "pack/suspicion.h"

#include <stdlib.h>
#include <string.h>

static bool number_from_zero(struct dataset *data, struct error *error)
{
    for (int64_t i = 0; i < data->rows; i++) {
        char text[NUMBER_SIZE];
        if (!names_add_bytes(&data->ids, text, number_spell((double)i, text), error))
            return false;
    }
    return true;
}

static bool apply_first_id(struct dataset *data, const struct pack_options *how, struct error *error)
{
    if (how->first_id < 0 || data->ids.count == 0)
        return how->first_id != 0 || number_from_zero(data, error);
    if (strcmp(names_at(&data->ids, 0), how->first_id == 0 ? "0" : "1") != 0)
        notice("warning: --first-id changes nothing, since the rows have ids of their own, from '%s'",
               shown(names_at(&data->ids, 0)).text);
    return true;
}

static bool read_ids_and_graph(struct dataset *data, const struct pack_options *how, struct error *error)
{
    if (how->ids) {
        names_free(&data->ids);
        if (!ids_read(how->ids, how->encoding, data->rows > 0 ? data->rows : ANY_COUNT, &data->ids, error))
            return false;
        data->rows = data->ids.count;
    }
    if (data->rows == 0 && how->graph)
        return graph_file_read(data, how, error) && apply_first_id(data, how, error);
    return apply_first_id(data, how, error) && (!how->graph || graph_file_read(data, how, error));
}

static bool gather_labels(const struct roster *roster, const struct names *own, const struct names *files,
                          const struct pack_options *how, struct labels *y, struct error *error)
{
    if (!own && files->count == 0)
        return true;
    struct labeller l = {.how = how, .roster = roster, .y = y};
    bool ok = labels_create(y, roster->rows, 1, NULL, error) && (!own || labeller_set_list(&l, 0, own, error));
    for (int64_t i = 0; ok && i < files->count; i++)
        ok = labeller_read(&l, names_at(files, i), i == files->count - 1, error);
    ok = ok && labeller_finish(&l, error);
    name_index_free(&l.index);
    return ok;
}

/* Labels that merely came with the features give way to --labels; those that were asked for are joined to them. */
static const struct names *own_labels(const struct dataset *data, const struct pack_options *how)
{
    bool wanted = how->labels.count == 0 || how->label_column || how->folder_labels;
    return wanted && data->own_labels.count > 0 ? &data->own_labels : NULL;
}

bool dataset_annotate(struct dataset *data, const struct pack_options *how, struct error *error)
{
    struct roster roster = {0};
    bool ok = read_ids_and_graph(data, how, error) && roster_create(&roster, data->rows, &data->ids, error) &&
              gather_labels(&roster, own_labels(data, how), &how->labels, how, &data->y, error) &&
              gather_labels(&roster, NULL, &how->truth, how, &data->truth, error) &&
              picture_rows_drop_bad(data, error) && suspect_labels(data, how, error);
    roster_free(&roster);
    return ok;
}

void dataset_free(struct dataset *data)
{
    matrix_free(&data->x);
    images_free(&data->images);
    names_free(&data->files);
    names_free(&data->skipped);
    free(data->sound_rows);
    names_free(&data->text);
    names_free(&data->ids);
    names_free(&data->columns);
    fit_free(&data->fit);
    graph_free(&data->w);
    labels_free(&data->y);
    labels_free(&data->truth);
    names_free(&data->own_labels);
    *data = (struct dataset){0};
}
