/* The features of a data set: from tables, from arrays or from images. */
#include "pack/dataset.h"

#include "array/stack.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "pack/column_roles.h"
#include "pack/dataset_cells.h"
#include "pack/document_rows.h"
#include "pack/picture_rows.h"
#include "pack/source_notes.h"
#include "pack/suspicion.h"
#include "singlecell/assay.h"
#include "stream/bundle.h"

#include <math.h>
#include <string.h>

/* The step of a fit for what has no named columns: sparse matrices and images. */
#define SHAPE_STEP "shape"
enum { AT_COLUMNS, AT_FROM_ZERO, AT_RESIZE_WIDTH, AT_RESIZE_HEIGHT, SHAPE_NUMBERS };

struct reading {
    struct dataset *data;
    const struct pack_options *how;
    struct source *sources;
    int64_t count;
    struct picture_size resize;
    struct bundle saved;
    const struct fit_step *like_columns, *like_shape; /* one of them, under --like */
    struct frame frame;
};

static bool load_like(struct reading *r, struct error *error)
{
    static const char *const wanted[] = {"fit", "file", NULL};
    if (!r->how->like_fit && !bundle_load(&r->saved, r->how->like, wanted, error))
        return false;
    const struct fit *fit = r->how->like_fit ? r->how->like_fit : bundle_get(&r->saved, "fit", &fit_record, error);
    const struct fit_step *step = fit && fit->count > 0 ? fit->steps : NULL;
    if (step && strcmp(step->kind, COLUMN_STEP) == 0)
        r->like_columns = step;
    else if (step && strcmp(step->kind, SHAPE_STEP) == 0 && step->count == SHAPE_NUMBERS)
        r->like_shape = step;
    else if (r->how->like_fit)
        return FAIL(error, "%s: --batch cannot join files of this kind", r->sources->in.name);
    else if (step && assay_began_fit(fit))
        return FAIL(error, "--like: %s came from a single-cell file, so the new rows must too", r->how->like);
    else if (!fit && contents_find(&r->saved.contents, "W") >= 0 && contents_find(&r->saved.contents, "X") < 0)
        return FAIL(error, "%s has only a graph, and so no features to compare new rows by; label the larger graph",
                    r->how->like);
    else
        return FAIL(error, "--like: %s does not record how its features were packed", r->how->like);
    if (r->like_shape && !r->how->resize) {
        r->resize.width = (int64_t)fmin(fmax(step->numbers[AT_RESIZE_WIDTH], 0), MOST_IMAGE_SIDE);
        r->resize.height = (int64_t)fmin(fmax(step->numbers[AT_RESIZE_HEIGHT], 0), MOST_IMAGE_SIDE);
    }
    return true;
}

/* The width of the vectors under --like, or 0 if it is free. */
static int64_t like_width(const struct reading *r)
{
    if (r->like_columns)
        return r->like_columns->words.count;
    return r->like_shape ? (int64_t)fmin(fmax(r->like_shape->numbers[AT_COLUMNS], 0), MOST_IMAGE_VALUES) : 0;
}

static bool check_width(const struct reading *r, int64_t width, struct error *error)
{
    return like_width(r) == 0 || like_width(r) == width ||
           FAIL(error,
                "%s: the columns differ from those of --like: there are %" PRId64 " where %" PRId64 " are expected",
                r->sources->in.name, width, like_width(r));
}

static bool refuse_options(const struct reading *r, bool columns, bool images, bool folders, struct error *error)
{
    const struct pack_options *how = r->how;
    const char *name = r->sources->in.name;
    if (!columns && (how->id_column || how->label_column || how->ignore.count > 0 || how->categorical.count > 0 ||
                     how->numeric.count > 0 || how->text_columns.count > 0))
        return FAIL(error, "%s: columns can be chosen only in a table or a dense matrix", name);
    if (!images && how->resize)
        return FAIL(error, "%s holds no images for --resize", name);
    if (folders && how->transpose)
        return FAIL(error, "%s: --transpose does not apply to image files", name);
    return folders || !how->folder_labels ||
           FAIL(error, "%s is no folder of images or documents, for --folder-labels", name);
}

static void move_names(struct names *from, struct names *to)
{
    if (from->count == 0)
        return;
    names_free(to);
    *to = *from;
    *from = (struct names){0};
}

static bool assign_roles(struct reading *r, struct error *error)
{
    return refuse_options(r, true, false, false, error) && frame_assign_roles(&r->frame, r->how, error) &&
           (!r->like_columns || frame_follow(&r->frame, r->like_columns, error));
}

static bool encode_frame(struct reading *r, struct error *error)
{
    struct frame *f = &r->frame;
    struct dataset *data = r->data;
    data->rows = f->values.rows;
    if (!frame_review_roles(f, error))
        return false;
    data->index_from_zero = f->index_from_zero;
    if (!f->follows_fit)
        suspect_columns(f, f->labels.count > 0 || data->own_labels.count > 0, r->how);
    if (!frame_join_texts(f, &data->text, error) || !frame_encode(f, &data->x, &data->columns, error) ||
        !frame_record(f, &data->fit, error))
        return false;
    data->unseen_cells = frame_count_unseen(f);
    move_names(&f->other_ids, &data->other_ids);
    move_names(&f->ids, &data->ids);
    move_names(&f->labels, &data->own_labels);
    return r->like_columns || check_width(r, data->x.columns, error);
}

/* The names that the options give to columns show which row is the header. */
static bool list_expected(const struct reading *r, struct names *expected, struct error *error)
{
    const struct pack_options *how = r->how;
    const char *named[] = {how->id_column, how->label_column,
                           r->like_columns ? frame_step_first_feature(r->like_columns) : NULL};
    for (int64_t i = 0; i < COUNT_OF(named); i++)
        if (named[i] && !names_add(expected, named[i], error))
            return false;
    for (int64_t i = 0; i < how->text_columns.count; i++)
        if (!names_add(expected, names_at(&how->text_columns, i), error))
            return false;
    return true;
}

static bool open_table(const struct reading *r, struct source *source, struct table *t, struct error *error)
{
    struct names expected = {0};
    bool ok = list_expected(r, &expected, error) && (!r->how->transpose || table_transpose(&source->in, error)) &&
              table_open(t, &source->in, r->how->header, &expected, error) &&
              (!r->like_columns || r->how->header == HEADER_NO || frame_find_saved_header(t, r->like_columns, error));
    if (ok)
        table_tell(t);
    t->body.line += source->lines_left_out;
    table_rewind(t);
    names_free(&expected);
    return ok;
}

static bool read_tables(struct reading *r, struct error *error)
{
    struct table *tables;
    if (!ALLOCATE(tables, r->count, error))
        return false;
    bool ok = true;
    for (int64_t i = 0; ok && i < r->count; i++)
        ok = open_table(r, &r->sources[i], &tables[i], error);
    ok = ok && frame_from_tables(&r->frame, tables, r->count, error) && assign_roles(r, error) &&
         frame_read_tables(&r->frame, tables, r->count, error) &&
         note_tables(r->data, r->sources, tables, r->count, &r->frame, r->how, error);
    r->data->has_header = tables->header.count > 0;
    r->data->first_line = tables->body.line;
    for (int64_t i = 0; i < r->count; i++) {
        table_free(&tables[i]);
        input_free(&r->sources[i].in);
    }
    free(tables);
    return ok && encode_frame(r, error);
}

static bool record_shape(struct reading *r, int64_t width, bool from_zero, struct error *error)
{
    struct fit_step *step = fit_add(&r->data->fit, SHAPE_STEP, SHAPE_NUMBERS, error);
    if (!step)
        return false;
    step->numbers[AT_COLUMNS] = (double)width;
    step->numbers[AT_FROM_ZERO] = from_zero;
    step->numbers[AT_RESIZE_WIDTH] = (double)r->resize.width;
    step->numbers[AT_RESIZE_HEIGHT] = (double)r->resize.height;
    return width == 0 || check_width(r, width, error);
}

static bool take_images(struct reading *r, struct images *images, struct error *error)
{
    struct matrix pixels = {0};
    struct error sizes_differ;
    r->data->images = *images;
    r->data->rows = images->count;
    *images = (struct images){0};
    images = &r->data->images;
    if (elements_find_non_finite(images->type, images->values, images->value_count) >= 0)
        return FAIL(error, "%s: an image holds NaN or infinity", r->sources->in.name);
    images_view_as_matrix(images, NULL, &pixels, &sizes_differ);
    return record_shape(r, pixels.columns, false, error);
}

static bool take_whole_matrix(struct reading *r, struct array *array, struct error *error)
{
    bool from_zero = r->like_shape && r->like_shape->numbers[AT_FROM_ZERO] != 0;
    if (from_zero)
        array_count_from_zero(array);
    if (r->like_shape && array->from_zero && !from_zero)
        return FAIL(error, "%s numbers its columns from 0, and the file behind --like did not", r->sources->in.name);
    if (array->open_width)
        array->matrix.columns = max64(array->matrix.columns, like_width(r));
    r->data->x = array->matrix;
    r->data->rows = array->matrix.rows;
    array->matrix = (struct matrix){0};
    return refuse_options(r, false, false, false, error) &&
           (matrix_check(&r->data->x, error) || FAIL_IN(error, "%s", r->sources->in.name)) &&
           record_shape(r, r->data->x.columns, array->from_zero, error);
}

static bool take_array(struct reading *r, struct array *array, struct error *error)
{
    move_names(&array->labels, &r->data->own_labels);
    if (array->kind == ARRAY_IMAGES)
        return refuse_options(r, false, true, false, error) &&
               (r->resize.width == 0 || images_resize(&array->images, r->resize, error)) &&
               take_images(r, &array->images, error);
    if (matrix_is_sparse(&array->matrix) || array->matrix.columns > MOST_CELLS)
        return take_whole_matrix(r, array, error);
    return frame_create(&r->frame, r->sources->in.name, array->matrix.columns, error) && assign_roles(r, error) &&
           frame_take_matrix(&r->frame, &array->matrix, error) && encode_frame(r, error);
}

/* A table among arrays must be an array too: all numbers. */
static bool read_part(const struct reading *r, struct source *source, struct array *part, struct error *error)
{
    if (source->kind == SOURCE_ARRAY)
        return source_array(source, ARRAY_FEATURES, r->how->transpose, part, error);
    struct table t = {0};
    bool ok = open_table(r, source, &t, error) && table_read_numbers(&t, &part->matrix, error);
    table_free(&t);
    return ok;
}

static bool read_arrays(struct reading *r, struct error *error)
{
    struct arena arena = {.error = error};
    struct array *parts = ARENA_TAKE(&arena, struct array, r->count);
    const char **names = ARENA_TAKE(&arena, const char *, r->count);
    if (arena.failed)
        return arena_free(&arena);
    bool ok = true;
    for (int64_t i = 0; ok && i < r->count; i++) {
        names[i] = r->sources[i].in.name;
        ok = read_part(r, &r->sources[i], &parts[i], error);
    }
    ok = ok && stack_arrays(parts, names, r->count, error) && take_array(r, parts, error);
    for (int64_t i = 0; i < r->count; i++)
        array_free(&parts[i]);
    arena_free(&arena);
    return ok;
}

static bool read_folders(struct reading *r, struct error *error)
{
    struct error absent;
    const struct names *like = r->how->like ? bundle_get(&r->saved, "file", &names_record, &absent) : NULL;
    /* No width is recorded: pictures may differ in size, and extend compares the sizes where they matter. */
    return refuse_options(r, false, true, true, error) &&
           picture_rows_read(r->data, r->sources, r->count, r->how, r->resize, like, error) &&
           record_shape(r, 0, false, error);
}

static bool read_sources(struct reading *r, char *const *words, struct error *error)
{
    bool all_text = true;
    for (int64_t i = 0; i < r->count; i++) {
        struct source *source = &r->sources[i];
        if ((i > 0 && !source_open(words[i - 1], source, error)) || !source_load(source, r->how->encoding, error))
            return false;
        if (source->kind == SOURCE_CELLS)
            return dataset_refuse_mixed_cells(r->sources->in.name, source->in.name, error);
        if ((source->kind == SOURCE_IMAGES) != (r->sources->kind == SOURCE_IMAGES))
            return FAIL(error, "only one of %s and %s is a folder or an image, so they cannot be stacked",
                        r->sources->in.name, source->in.name);
        all_text &= source->kind == SOURCE_TEXT;
    }
    const struct document_sources documents = {r->sources, r->count, r->how, r->like_columns};
    if (documents_are_files(&documents))
        return document_files_read(r->data, &documents, error);
    if (r->how->lines || (all_text && documents_are_lines(&documents)))
        return document_lines_read(r->data, &documents, error);
    return (r->sources->kind == SOURCE_IMAGES ? read_folders : all_text ? read_tables : read_arrays)(r, error);
}

bool dataset_read_features(struct dataset *data, struct source *first, char *const *words,
                           const struct pack_options *how, struct error *error)
{
    if (!source_load(first, how->encoding, error))
        return false;
    if (first->kind == SOURCE_CELLS)
        return dataset_read_cells(data, first, words, how, error);
    struct reading r = {.data = data, .how = how, .count = 1};
    while (words[r.count - 1])
        r.count++;
    if (!ALLOCATE(r.sources, r.count, error))
        return false;
    r.sources[0] = *first;
    *first = (struct source){0};
    bool ok = (!how->resize || picture_size_parse(how->resize, &r.resize, error)) &&
              (!(how->like || how->like_fit) || load_like(&r, error)) && read_sources(&r, words, error);
    frame_free(&r.frame);
    bundle_free(&r.saved);
    for (int64_t i = 0; i < r.count; i++)
        source_free(&r.sources[i]);
    free(r.sources);
    return ok;
}
