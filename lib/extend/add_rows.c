#include "extend/add_rows.h"

#include "advise/advice.h"
#include "array/stack.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "matrix/copies.h"
#include "matrix/name_index.h"
#include "pack/annotate.h"
#include "pack/list_file.h"
#include "pack/picture_rows.h"
#include "rows/rows.h"
#include "singlecell/assay.h"
#include "views/deduplicate.h"
#include "views/replay.h"

#include <stdlib.h>
#include <string.h>

/* So many rows that repeat saved ones in their order are no coincidence, and nor is a whole batch of a few. */
enum { TELLING_REPEATS = 20, TELLING_BATCH = 3 };

#define IF_GROWN "for data that has grown, label it afresh, with `seep unpack y RUN` as its labels"

struct adding {
    struct dataset *data;
    struct bundle run;
    int64_t old_rows, new_rows;
    struct labels y, truth, asked; /* the run's, with the new rows unknown */
};

static void *find(const struct adding *a, const char *name, const struct record_type *type)
{
    struct error absent;
    return bundle_get(&a->run, name, type, &absent);
}

static bool has(const struct adding *a, const char *name)
{
    return contents_find(&a->run.contents, name) >= 0;
}

static bool check_run(const struct adding *a, const struct fit *fit, struct error *error)
{
    const int64_t graph = contents_find(&a->run.contents, "W");
    if (graph >= 0 && !a->run.contents.entries[graph].parents)
        return FAIL(error, "its graph was given, and does not have the new rows; pack all the rows with a new graph");
    if (has(a, ALL_COPIES))
        return FAIL(error, "its copies are set aside; run distinct --restore first");
    if (assay_began_fit(fit))
        return FAIL(error, "cells cannot be added to a run; put them in one file with the others");
    return a->old_rows + a->new_rows <= MOST_ROWS || FAIL(error, "there are more rows than the limit of %d", MOST_ROWS);
}

/* Put `first`, which may be NULL, before the names. */
static bool prepend(const struct names *first, struct names *names, struct error *error)
{
    struct names all = {0};
    bool ok = !first || names_copy(first, &all, error);
    for (int64_t i = 0; ok && i < names->count; i++)
        ok = names_add(&all, names_at(names, i), error);
    names_free(names);
    *names = all;
    return ok;
}

static bool add_numbers(struct names *names, int64_t first, int64_t count, struct error *error)
{
    struct row_number room;
    for (int64_t i = 0; i < count; i++)
        if (!names_add(names, row_id(NULL, first + i - 1, &room), error))
            return false;
    return true;
}

static bool counts_from(const struct names *ids, int64_t first)
{
    struct row_number room;
    for (int64_t i = 0; i < ids->count; i++)
        if (strcmp(names_at(ids, i), row_id(NULL, first + i - 1, &room)) != 0)
            return false;
    return true;
}

static bool check_new_ids(const struct names *old, const struct names *ids, struct error *error)
{
    struct name_index index = {0};
    bool ok = name_index_update(&index, old, error);
    for (int64_t i = 0; ok && i < ids->count; i++)
        ok = name_index_find(&index, old, names_at(ids, i), (int64_t)strlen(names_at(ids, i))) < 0 ||
             FAIL(error, "it already has a row '%s'; add only new rows, or give them other ids with --ids; " IF_GROWN,
                  shown(names_at(ids, i)).text);
    name_index_free(&index);
    return ok;
}

/* New rows without ids go on with the run's numbers. */
static bool join_ids(struct adding *a, const struct pack_options *how, struct error *error)
{
    const struct names *old = find(a, "id", &names_record);
    struct names *ids = &a->data->ids, numbers = {0};
    const int64_t first = old && counts_from(old, 0) ? 0 : 1;
    if (ids->count == 0 && old && !counts_from(old, first))
        return FAIL(error, "its rows have ids, and the new rows have none; give them some with --ids or --id-column");
    if (ids->count == 0 && how->labels.count + how->truth.count > 0)
        return FAIL(error,
                    "the new rows have no ids, so a row number in a label file could be a saved row's or a new one's; "
                    "add the rows first, and then label them as rows %" PRId64 " to %" PRId64,
                    first + a->old_rows, first + a->old_rows + a->new_rows - 1);
    if (ids->count == 0) {
        notice("the new rows are numbered from %" PRId64, first + a->old_rows);
        return !old || add_numbers(ids, first, a->old_rows + a->new_rows, error);
    }
    const bool ok = (old || add_numbers(&numbers, 1, a->old_rows, error)) &&
                    check_new_ids(old ? old : &numbers, ids, error) && prepend(old ? old : &numbers, ids, error);
    names_free(&numbers);
    return ok;
}

/* The steps that led to X in place are kept and replayed; the others will be fitted again. */
static bool take_fit(struct adding *a, struct fit *fit, struct error *error)
{
    struct dataset *data = a->data;
    const char *const kept[] = {data->x.values ? "X" : "image", NULL};
    if (!fit_prune(fit, kept, error))
        return false;
    for (const struct fit_step *step = fit->steps; step < fit->steps + fit->count; step++)
        if (step->from[0] && (strcmp(step->from, "X") != 0 || strcmp(step->to, "X") != 0))
            return FAIL(error, "its step %s has replaced the rows as they were packed", step->kind);
    struct bundle rows = {0};
    struct matrix *x = data->x.values ? bundle_add(&rows, "X", &matrix_record, ROW_AXIS, error) : NULL;
    bool ok = x || !data->x.values;
    if (x) {
        *x = data->x;
        data->x = (struct matrix){0};
        ok = fit_replay(fit, kept, &rows, error) && (x = bundle_get(&rows, "X", &matrix_record, error));
    }
    if (ok && x) {
        data->x = *x;
        *x = (struct matrix){0};
    }
    bundle_free(&rows);
    fit_free(&data->fit);
    data->fit = *fit;
    *fit = (struct fit){0};
    return ok;
}

static bool stack(struct matrix *old_x, struct images *old_images, struct dataset *data, struct error *error)
{
    static const char *const names[] = {"the run", "the new file"};
    struct array parts[2] = {{.kind = ARRAY_MATRIX}, {.kind = ARRAY_MATRIX}};
    if (old_x) {
        parts[0].matrix = *old_x;
        parts[1].matrix = data->x;
        *old_x = data->x = (struct matrix){0};
    } else {
        parts[0] = (struct array){.kind = ARRAY_IMAGES, .images = *old_images};
        parts[1] = (struct array){.kind = ARRAY_IMAGES, .images = data->images};
        *old_images = data->images = (struct images){0};
    }
    const bool ok = stack_arrays(parts, names, 2, error);
    data->x = parts->matrix;
    data->images = parts->images;
    parts->matrix = (struct matrix){0};
    parts->images = (struct images){0};
    array_free(&parts[0]);
    array_free(&parts[1]);
    return ok;
}

static bool join_features(struct adding *a, struct error *error)
{
    struct dataset *data = a->data;
    const struct names *text = find(a, "text", &names_record), *files = find(a, "file", &names_record);
    struct matrix *x = data->x.values ? find(a, "X", &matrix_record) : NULL;
    struct images *images = find(a, "image", &images_record);
    const bool has_pictures = data->images.count > 0 || data->files.count > 0;
    if (!text != (data->text.count == 0) || !x != !data->x.values || has(a, "image") != has_pictures ||
        (files && data->files.count == 0))
        return FAIL(error, "its rows and the new ones are not of one kind");
    /* If either has left its pixels in the files, so do all. */
    if (files && (!images || data->images.count == 0)) {
        images_free(&data->images);
        images = NULL;
    } else if (has_pictures && (!images || data->images.count == 0)) {
        return FAIL(error, "it holds its pixels, and the new pictures are too large for that; raise --embed");
    }
    if (!files)
        names_free(&data->files);
    return prepend(text, &data->text, error) && prepend(files, &data->files, error) &&
           (!(x || images) || stack(x, images, data, error));
}

/* Without ids, only their content shows that rows are being added twice. */
static bool check_not_repeated(const struct adding *a, struct error *error)
{
    const struct dataset *data = a->data;
    const int64_t telling = max64(TELLING_BATCH, min64(TELLING_REPEATS, a->new_rows));
    int32_t *first = NULL;
    bool ok = ALLOCATE(first, data->rows, error) &&
              (!data->x.values || copies_split_by_matrix(&data->x, first, error)) &&
              (data->images.count == 0 || copies_split_by_images(&data->images, first, error)) &&
              (data->text.count == 0 || copies_split_by_names(&data->text, first, error));
    for (int64_t i = a->old_rows, streak = 0; ok && i < data->rows; i++) {
        streak = first[i] >= a->old_rows ? 0 : first[i] == first[i - 1] + 1 ? streak + 1 : 1;
        ok = streak < telling || FAIL(error,
                                      "the new rows from %" PRId64 " on repeat its rows from %" PRId64
                                      " on; add only new rows, or if these are, give them ids with --ids; " IF_GROWN,
                                      i - a->old_rows - streak + 2, first[i] - streak + 2);
    }
    free(first);
    return ok;
}

static bool count_table_rows(const struct names *source, int64_t *rows, struct error *error)
{
    struct table_note note;
    for (int64_t place = 0; place < source->count; *rows += note.rows)
        if (!table_note_read(source, &place, &note, error))
            return false;
    return true;
}

/* Rows can be shown only if all can. */
static bool join_sources(struct adding *a, struct error *error)
{
    struct dataset *data = a->data;
    const struct row_records old = row_records_of(&a->run);
    int64_t table_rows = 0;
    if (!old.documents)
        names_free(&data->documents);
    if (data->documents.count > 0 && !prepend(old.documents, &data->documents, error))
        return false;
    if (!old.source) {
        names_free(&data->source);
        return true;
    }
    return data->source.count == 0 ||
           (prepend(old.source, &data->source, error) &&
            (!old.source_rows || (count_table_rows(old.source, &table_rows, error) &&
                                  add_numbers(&data->source_rows, table_rows + 1, a->new_rows, error) &&
                                  prepend(old.source_rows, &data->source_rows, error))));
}

static bool lengthen(const struct adding *a, const char *name, struct labels *out, struct error *error)
{
    const struct labels *old = find(a, name, &labels_record);
    if (!old)
        return true;
    if (!check_one_trial(old, error) || !labels_create(out, a->old_rows + a->new_rows, 1, &old->classes, error))
        return false;
    memcpy(out->label, old->label, (size_t)old->rows * sizeof *old->label);
    return true;
}

static bool join_labels(struct adding *a, struct error *error)
{
    struct names blanks = {0};
    bool ok = true;
    for (int64_t i = 0; ok && a->data->own_labels.count > 0 && i < a->old_rows; i++)
        ok = names_add(&blanks, "", error);
    ok = ok && prepend(&blanks, &a->data->own_labels, error) && lengthen(a, "y", &a->y, error) &&
         lengthen(a, "truth", &a->truth, error) && lengthen(a, "asked", &a->asked, error);
    names_free(&blanks);
    return ok;
}

static bool join(struct adding *a, const struct pack_options *how, struct error *error)
{
    struct fit *fit = bundle_get(&a->run, "fit", &fit_record, error);
    a->old_rows = a->run.contents.rows;
    a->new_rows = a->data->rows;
    a->data->rows += a->old_rows;
    a->data->index_from_zero = has(a, "index");
    const bool has_ids = a->data->ids.count > 0;
    return fit && check_run(a, fit, error) && take_fit(a, fit, error) && join_features(a, error) &&
           (has_ids || check_not_repeated(a, error)) && join_ids(a, how, error) && join_sources(a, error) &&
           join_labels(a, error) && prepend(find(a, "skipped", &names_record), &a->data->skipped, error);
}

static void keep_unless_read(struct labels *saved, struct labels *read)
{
    if (read->label)
        return;
    labels_free(read);
    *read = *saved;
    *saved = (struct labels){0};
}

static bool annotate(struct adding *a, const struct pack_options *how, struct error *error)
{
    struct pack_options rest = *how;
    struct annotations notes = {0};
    rest.ids = NULL;
    bool ok = annotations_open(&notes, &rest, error);
    notes.saved_y = a->y.label ? &a->y : NULL;
    notes.saved_asked = a->asked.label ? &a->asked : NULL;
    notes.saved_skipped = a->data->skipped.count > 0 ? &a->data->skipped : NULL;
    ok = ok && dataset_annotate(a->data, &notes, &rest, error);
    annotations_free(&notes);
    keep_unless_read(&a->y, &a->data->y);
    keep_unless_read(&a->truth, &a->data->truth);
    return ok;
}

static bool read_new_ids(struct dataset *data, const struct pack_options *how, struct error *error)
{
    if (how->ids)
        names_free(&data->ids);
    const bool ok = (!how->ids || ids_read(how->ids, how->encoding, data->rows, &data->ids, error)) &&
                    picture_rows_drop_bad(data, error);
    free(data->sound_rows);
    data->sound_rows = NULL;
    return ok;
}

bool dataset_add_to_run(struct dataset *data, const struct pack_options *how, struct error *error)
{
    static const char *const wanted[] = {ROW_RECORD_NAMES, "X", "image", "fit", "y", "truth", "asked", "skipped", NULL};
    struct adding a = {.data = data};
    const bool ok = read_new_ids(data, how, error) && bundle_load(&a.run, how->like, wanted, error) &&
                    (join(&a, how, error) || FAIL_IN(error, "cannot add to %s", how->like)) && annotate(&a, how, error);
    labels_free(&a.y);
    labels_free(&a.truth);
    labels_free(&a.asked);
    bundle_free(&a.run);
    return ok;
}
