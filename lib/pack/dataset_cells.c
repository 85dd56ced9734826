#include "pack/dataset_cells.h"

#include "array/stack.h"
#include "base/memory.h"
#include "base/report.h"
#include "pack/id_lookup.h"
#include "singlecell/assay_file.h"
#include "stream/bundle.h"

/* The files, in order. */
struct samples {
    int64_t count;
    struct source *sources;
    struct assay *assays;
    const char **names;
};

static bool refuse_options(const char *name, const struct pack_options *how, struct error *error)
{
    const char *option = how->transpose                ? "transpose"
                         : how->ignore.count > 0       ? "ignore"
                         : how->categorical.count > 0  ? "categorical"
                         : how->text_columns.count > 0 ? "text-column"
                         : how->resize                 ? "resize"
                         : how->folder_labels          ? "folder-labels"
                                                       : NULL;
    return !option ||
           FAIL(error, "%s: --%s does not apply to a single-cell file, whose rows are always its cells", name, option);
}

bool dataset_refuse_mixed_cells(const char *first, const char *second, struct error *error)
{
    return FAIL(error, "only one of %s and %s is a single-cell file, so they cannot be stacked", first, second);
}

static bool read_sample(struct samples *s, int64_t i, const struct pack_options *how, struct error *error)
{
    struct source *source = &s->sources[i];
    struct assay_request request = {source->member, how->label_column, how->id_column};
    s->names[i] = source->in.name;
    if (!source_load(source, how->encoding, error))
        return false;
    if (source->kind != SOURCE_CELLS)
        return dataset_refuse_mixed_cells(s->names[0], s->names[i], error);
    if (!assay_read(&source->in, &request, &s->assays[i], error))
        return false;
    input_free(&source->in);
    if (how->ids || ids_check(&s->assays[i].cells, error))
        return true;
    struct error cause = *error;
    return FAIL(error, "%s: %s; make the cells' names unique (obs_names_make_unique), or give --id-column or --ids",
                s->names[i], cause.text);
}

static bool follow_like(struct samples *s, const char *like, struct fit *fit, struct error *error)
{
    struct bundle saved = {0};
    bool ok = bundle_load(&saved, like, (const char *[]){"fit", NULL}, error);
    const struct fit *old = ok ? bundle_get(&saved, "fit", &fit_record, error) : NULL;
    if (ok && !assay_began_fit(old))
        ok = FAIL(error, "%s is a single-cell file, and the file behind --like was not", s->names[0]);
    for (int64_t i = 0; ok && i < s->count; i++) {
        fit_free(fit);
        ok = assay_follow(&s->assays[i], old->steps, fit, error) || FAIL_IN(error, "%s", s->names[i]);
    }
    bundle_free(&saved);
    return ok;
}

/* Keep the genes that every file has, in the order of the first. */
static bool share_genes(struct samples *s, struct error *error)
{
    const struct names *first = &s->assays->genes;
    struct names shared = {0};
    int64_t *files, genes = first->count;
    bool ok = ALLOCATE(files, genes, error);
    for (int64_t i = 0; ok && i < s->count; i++) {
        int32_t *place = NULL;
        ok = assay_find_genes(&s->assays[i], first, &place, error);
        for (int64_t j = 0; ok && j < s->assays[i].genes.count; j++)
            if (place[j] >= 0 && files[place[j]] == i)
                files[place[j]]++;
        free(place);
    }
    for (int64_t j = 0; ok && j < genes; j++)
        ok = files[j] < s->count || names_add(&shared, names_at(first, j), error);
    if (ok && shared.count == 0)
        ok = FAIL(error, "no gene of %s is in all the files, so they cannot be stacked", s->names[0]);
    for (int64_t i = 0; ok && i < s->count; i++) {
        int32_t *place = NULL;
        if (shared.count < s->assays[i].genes.count)
            notice("%s: kept the %" PRId64 " of its %" PRId64 " genes that all the files have", s->names[i],
                   shared.count, s->assays[i].genes.count);
        ok = assay_find_genes(&s->assays[i], &shared, &place, error) &&
             assay_move_genes(&s->assays[i], place, &shared, error);
        free(place);
    }
    free(files);
    names_free(&shared);
    return ok;
}

static bool join_ids(const struct samples *s, bool numbered, struct names *ids, struct error *error)
{
    struct buffer id = {0};
    bool ok = true;
    for (int64_t i = 0; i < s->count; i++)
        for (int64_t row = 0; ok && row < s->assays[i].cells.count; row++) {
            buffer_truncate(&id, 0);
            buffer_print(&id, "%s", names_at(&s->assays[i].cells, row));
            if (numbered)
                buffer_print(&id, "_%" PRId64, i + 1);
            ok = buffer_check(&id, error) && names_add(ids, buffer_text(&id), error);
        }
    buffer_free(&id);
    return ok;
}

/* Barcodes recur from sample to sample. */
static bool stack_ids(const struct samples *s, struct names *ids, struct error *error)
{
    if (!join_ids(s, false, ids, error))
        return false;
    if (s->count == 1 || ids_check(ids, error))
        return true;
    names_free(ids);
    if (!join_ids(s, true, ids, error))
        return false;
    notice("cells of different files share a name, so each id ends in its file's number, as in %s",
           shown(names_at(ids, 0)).text);
    return true;
}

/* Leaves all the rows in the first assay. */
static bool stack_rows(struct samples *s, struct error *error)
{
    struct array *parts;
    if (!ALLOCATE(parts, s->count, error))
        return false;
    for (int64_t i = 0; i < s->count; i++) {
        parts[i] = (struct array){.matrix = s->assays[i].x, .labels = s->assays[i].labels};
        s->assays[i].x = (struct matrix){0};
        s->assays[i].labels = (struct names){0};
    }
    bool ok = stack_arrays(parts, s->names, s->count, error);
    s->assays->x = parts->matrix;
    s->assays->labels = parts->labels;
    for (int64_t i = 1; i < s->count; i++)
        array_free(&parts[i]);
    free(parts);
    return ok;
}

static bool read_samples(struct dataset *data, struct samples *s, char *const *words, const struct pack_options *how,
                         struct error *error)
{
    struct assay *all = s->assays;
    bool ok = refuse_options(s->sources->in.name, how, error);
    for (int64_t i = 0; ok && i < s->count; i++)
        ok = (i == 0 || source_open(words[i - 1], &s->sources[i], error)) && read_sample(s, i, how, error);
    if (ok && how->like)
        ok = follow_like(s, how->like, &data->fit, error);
    else if (ok && s->count > 1 && all->genes.count > 0)
        ok = share_genes(s, error);
    if (!ok || !stack_ids(s, &data->ids, error) || !stack_rows(s, error) ||
        (!how->like && !assay_record(all, &data->fit, error)))
        return false;
    data->rows = all->x.rows;
    data->x = all->x;
    data->columns = all->genes;
    data->own_labels = all->labels;
    *all = (struct assay){.cells = all->cells, .gene_ids = all->gene_ids};
    return true;
}

bool dataset_read_cells(struct dataset *data, struct source *first, char *const *words, const struct pack_options *how,
                        struct error *error)
{
    struct samples s = {.count = 1};
    while (words[s.count - 1])
        s.count++;
    struct arena arena = {.error = error};
    s.sources = ARENA_TAKE(&arena, struct source, s.count);
    s.assays = ARENA_TAKE(&arena, struct assay, s.count);
    s.names = ARENA_TAKE(&arena, const char *, s.count);
    if (arena.failed)
        return arena_free(&arena);
    s.sources[0] = *first;
    *first = (struct source){0};
    bool ok = read_samples(data, &s, words, how, error);
    for (int64_t i = 0; i < s.count; i++) {
        assay_free(&s.assays[i]);
        source_free(&s.sources[i]);
    }
    arena_free(&arena);
    return ok;
}
