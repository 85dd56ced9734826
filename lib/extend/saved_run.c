#include "extend/saved_run.h"

#include "advise/advice.h"
#include "base/numbers.h"
#include "extend/linked_pictures.h"
#include "extend/saved_model.h"
#include "picture/picture_file.h"
#include "pool/learner.h"
#include "pool/model.h"
#include "singlecell/assay.h"
#include "stream/stream_file.h"
#include "views/deduplicate.h"

#include <stdio.h>
#include <string.h>

#define USE_LIKE "; pack the new rows with --like and the saved file"

static const char *name_graph(const struct saved_run *run)
{
    return contents_find(&run->bundle.contents, FEATURES_GRAPH) >= 0 ? FEATURES_GRAPH : "W";
}

static const char *name_vectors(struct saved_run *run)
{
    struct error absent;
    const struct names *recorded =
        bundle_get(&run->bundle, graph_metric_name(name_graph(run)).text, &names_record, &absent);
    if (recorded && recorded->count == 2) {
        run->metric_name = names_at(recorded, 1);
        return names_at(recorded, 0);
    }
    const char *source = contents_graph_source(&run->bundle.contents, name_graph(run));
    return source ? source : contents_vectors(&run->bundle.contents);
}

static bool is_features(const struct entry *entry)
{
    return entry->axes == ROW_AXIS &&
           (strcmp(entry->name, "text") == 0 ||
            (strcmp(entry->type, matrix_record.name) == 0 && strcmp(entry->name, COPIES_RECORD) != 0));
}

static bool load_record(struct bundle *bundle, const struct stream_file *file, int64_t place, struct error *error)
{
    bundle->values[place] = record_create(record_type_named(file->contents.entries[place].type), error);
    return bundle->values[place] && stream_file_load(file, place, bundle->values[place], error);
}

static bool load_records(struct saved_run *run, const struct stream_file *file, struct error *error)
{
    struct bundle *bundle = &run->bundle;
    *bundle = (struct bundle){.contents = file->contents, .digest = file->digest};
    record_set left = 0;
    for (int64_t place = 0; place < file->contents.count; place++)
        if (is_features(&file->contents.entries[place]))
            left |= record_at(place);
        else if (!load_record(bundle, file, place, error))
            return false;
    const char *name = name_vectors(run);
    snprintf(run->vectors_name, sizeof run->vectors_name, "%s", name ? name : "");
    const int64_t vectors = contents_find(&file->contents, run->vectors_name);
    if (left & record_at(vectors) && !load_record(bundle, file, vectors, error))
        return false;
    bundle_remove(bundle, left & ~record_at(vectors));
    return true;
}

static bool find_vectors(struct saved_run *run, struct error *error)
{
    if (!run->vectors_name[0])
        return FAIL(error, "it has a graph but no features to compare new rows with; add them to the graph instead");
    if (strcmp(run->vectors_name, "image") == 0)
        return bundle_read_pictures(&run->bundle, NULL, error) &&
               (run->pictures = bundle_get(&run->bundle, "image", &images_record, error)) &&
               images_view_as_matrix(run->pictures, NULL, &run->vectors, error);
    const struct matrix *vectors = bundle_get(&run->bundle, run->vectors_name, &matrix_record, error);
    if (vectors)
        run->vectors = *vectors;
    return vectors && (vectors->rows == run->w->nodes || FAIL(error, "its vectors are not of its rows"));
}

bool saved_run_load(struct saved_run *run, const char *path, struct error *error)
{
    *run = (struct saved_run){0};
    struct stream_file file;
    const bool is_loaded = stream_file_open(&file, path, true, error) && load_records(run, &file, error);
    stream_file_close(&file);
    if (!is_loaded ||
        (contents_find(&run->bundle.contents, COPIES_RECORD) >= 0 && !deduplicate(&run->bundle, NULL, error)))
        return FAIL_IN(error, "%s", path);
    run->fit = bundle_get(&run->bundle, "fit", &fit_record, error);
    run->model = bundle_get(&run->bundle, MODEL_RECORD, &fit_record, error);
    run->columns = bundle_get(&run->bundle, "columns", &names_record, error);
    if (assay_began_fit(run->fit) && run->fit->steps->words.count > 0)
        run->columns = &run->fit->steps->words;
    run->pictures = bundle_get(&run->bundle, "image", &images_record, error);
    run->y = bundle_get(&run->bundle, "y", &labels_record, error);
    run->f = run->y ? bundle_get(&run->bundle, "F", &scores_record, error) : NULL;
    run->w = run->f ? bundle_get(&run->bundle, name_graph(run), &graph_record, error) : NULL;
    return (run->w && check_one_trial(run->y, error) && scores_check_labels(run->f, run->y, error) &&
            find_vectors(run, error)) ||
           FAIL_IN(error, "%s", path);
}

void saved_run_free(struct saved_run *run)
{
    bundle_free(&run->bundle);
    *run = (struct saved_run){0};
}

static bool check_columns(const struct names *saved, const struct names *columns, struct error *error)
{
    if (!saved || !columns)
        return true;
    for (int64_t c = 0; c < min64(saved->count, columns->count); c++)
        if (strcmp(names_at(saved, c), names_at(columns, c)) != 0)
            return FAIL(error, "the columns differ: number %" PRId64 " is '%s', and was '%s' in the saved run" USE_LIKE,
                        c + 1, names_at(columns, c), names_at(saved, c));
    return saved->count == columns->count ||
           FAIL(error, "the columns differ: there are %" PRId64 ", and were %" PRId64 " in the saved run" USE_LIKE,
                columns->count, saved->count);
}

/* Pixels can be compared only between images of one shape, even if other shapes have as many. */
static bool check_shapes(const struct saved_run *run, const struct images *pictures, struct error *error)
{
    struct picture_file first = {0};
    const struct names *files = bundle_get(&run->bundle, "image", &names_record, error);
    if (files && !picture_files_at(files, 0, &first, error))
        return false;
    const struct image_shape was = run->pictures && run->pictures->count > 0 ? run->pictures->at->shape : first.shape;
    for (int64_t i = 0; was.width > 0 && pictures && i < pictures->count; i++) {
        const struct image_shape is = pictures->at[i].shape;
        if (was.width != is.width || was.height != is.height || was.channels != is.channels)
            return FAIL(error, "image %" PRId64 " is %dx%dx%d, and the saved run's were %dx%dx%d; pack has --resize",
                        i + 1, is.width, is.height, is.channels, was.width, was.height, was.channels);
    }
    return true;
}

static bool check_unchanged(const struct fit *fit, struct error *error)
{
    for (int64_t k = 0; fit && k < fit->count; k++)
        if (fit->steps[k].from[0])
            return FAIL(error, "the new rows have already been through the step %s; give them as pack left them",
                        fit->steps[k].kind);
    return true;
}

bool saved_run_adopt(const struct saved_run *run, const struct fit *fit, const struct names *columns,
                     struct bundle *rows, struct error *error)
{
    if (!bundle_read_pictures(rows, run->fit, error))
        return false;
    const struct images *pictures = bundle_get(rows, "image", &images_record, error);
    const char *wanted[MOST_RECORDS] = {run->vectors_name};
    saved_model_list_views(run->model, wanted);
    if (!check_unchanged(fit, error) || !check_columns(run->columns, columns, error) ||
        (!fit_describes_images(run->fit) && !check_shapes(run, pictures, error)) ||
        !fit_replay(run->fit, wanted, rows, error))
        return false;
    const struct matrix *x = replay_vectors(rows, run->vectors_name, error);
    return x && (x->columns == run->vectors.columns ||
                 FAIL(error, "the columns differ: there are %" PRId64 ", and were %" PRId64 " in the saved run",
                      x->columns, run->vectors.columns));
}
