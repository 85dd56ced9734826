#include "pack/annotate.h"

#include "base/report.h"
#include "pack/graph_file.h"
#include "pack/list_file.h"
#include "pack/picture_rows.h"
#include "pack/suspicion.h"

#include <stddef.h>

bool annotations_open(struct annotations *a, const struct pack_options *how, struct error *error)
{
    return label_files_open(&a->labels, &how->labels, how->encoding, error) &&
           label_files_open(&a->truth, &how->truth, how->encoding, error);
}

void annotations_free(struct annotations *a)
{
    label_files_free(&a->labels);
    label_files_free(&a->truth);
}

bool annotations_make_asked(const struct annotations *a, const struct pack_options *how)
{
    return a->labels.tell_asked || (a->saved_asked && (how->add || a->labels.count > 0 || how->clear_skips));
}

static bool number_from_zero(struct dataset *data, struct error *error)
{
    for (int64_t i = 0; i < data->rows; i++) {
        struct row_number number;
        if (!names_add(&data->ids, row_id(NULL, i - 1, &number), error))
            return false;
    }
    return true;
}

/* Where the rows' own ids are numbers, a file that counts the rows would label the wrong ones. */
static bool apply_first_id(struct dataset *data, const struct pack_options *how, struct error *error)
{
    if (how->first_id < 0 || data->ids.count == 0)
        return how->first_id != 0 || number_from_zero(data, error);
    bool has_zero = names_find(&data->ids, "0") >= 0;
    if (how->first_id == 0 ? has_zero : !has_zero && names_find(&data->ids, "1") >= 0)
        return true;
    struct cell first = cell_of(names_at(&data->ids, 0));
    if (cell_is_number(first) && how->labels.count > 0)
        return FAIL(error,
                    "--first-id %" PRId64 " numbers only rows without ids, and these have their own, from '%s'; if the "
                    "labels go by those, leave it out, and if they count the rows, pack the data without its ids, as "
                    "with --ignore",
                    how->first_id, cell_shown(first).text);
    notice("warning: --first-id changes nothing, since the rows have ids of their own, from '%s'",
           cell_shown(first).text);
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

/* Labels that merely came with the features give way to --labels; those that were asked for are joined to them. */
static const struct names *own_labels(const struct dataset *data, const struct pack_options *how)
{
    bool wanted = how->labels.count == 0 || how->label_column || how->folder_labels;
    return wanted && data->own_labels.count > 0 ? &data->own_labels : NULL;
}

/* The truth is read first, to check the labels' numbering, and finished last, to take their spellings. */
static bool gather_labels(struct dataset *data, struct annotations *a, struct labeller *known, struct labeller *truth,
                          struct error *error)
{
    const struct names *own = own_labels(data, known->how), none = {0};
    const struct labels *saved = a->saved_y;
    if (!asked_create(&data->asked, data->rows, a->saved_asked, known->how->clear_skips, error) ||
        (a->truth.count > 0 && !(labeller_start(truth, error) && label_files_read(&a->truth, truth, error))))
        return false;
    if ((own || a->labels.count > 0) &&
        !(labeller_start(known, error) && (!saved || labeller_set_saved(known, saved, error)) &&
          (!own || labeller_set_list(known, 0, own, error)) && label_files_read(&a->labels, known, error) &&
          labeller_finish(known, saved ? &saved->classes : &none, error)))
        return false;
    if (!annotations_make_asked(a, known->how))
        labels_free(&data->asked);
    return a->truth.count == 0 || labeller_finish(truth, &data->y.classes, error);
}

/* The vectors against which labels are checked, or NULL. Pictures are viewed through `pixels`. */
static const struct matrix *features(const struct dataset *data, const struct annotations *a, struct matrix *pixels)
{
    struct error sizes_differ;
    if (data->x.values)
        return &data->x;
    return data->images.count == data->rows && images_view_as_matrix(&data->images, NULL, pixels, &sizes_differ)
               ? pixels
               : a->saved_x;
}

bool dataset_annotate(struct dataset *data, struct annotations *a, const struct pack_options *how, struct error *error)
{
    struct id_lookup lookup = {0};
    if (!read_ids_and_graph(data, how, error) || !id_lookup_create(&lookup, data->rows, &data->ids, error)) {
        id_lookup_free(&lookup);
        return false;
    }
    struct matrix pixels;
    struct id_matcher ids = id_matcher_start(&lookup, how->exact_ids);
    ids.skipped.ids = a->saved_skipped;
    struct labeller truth = {.how = how, .data = data, .x = features(data, a, &pixels), .ids = &ids, .y = &data->truth};
    struct labeller known = truth;
    known.y = &data->y;
    known.asked = &data->asked;
    bool ok = gather_labels(data, a, &known, &truth, error) && picture_rows_drop_bad(data, error) &&
              suspect_labels(data, error);
    labeller_free(&known);
    labeller_free(&truth);
    id_matcher_free(&ids);
    id_lookup_free(&lookup);
    return ok;
}
