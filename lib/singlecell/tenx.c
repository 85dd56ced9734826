#include "singlecell/tenx.h"

#include "base/memory.h"
#include "base/report.h"
#include "singlecell/hdf5_values.h"
#include "text/cell.h"

#include <string.h>

bool tenx_keep_genes(struct assay *assay, const struct names *feature_types, struct error *error)
{
    struct names genes = {0}, ids = {0};
    int32_t *place;
    const char *other = NULL;
    bool ok = ALLOCATE(place, feature_types->count, error);
    for (int64_t j = 0; ok && j < feature_types->count; j++) {
        bool is_gene = strcmp(names_at(feature_types, j), "Gene Expression") == 0;
        place[j] = is_gene ? (int32_t)genes.count : -1;
        other = is_gene ? other : names_at(feature_types, j);
        ok = !is_gene || (names_add(&genes, names_at(&assay->genes, j), error) &&
                          names_add(&ids, names_at(&assay->gene_ids, j), error));
    }
    if (ok && other && genes.count > 0) {
        notice("kept the %" PRId64 " genes, and left out %" PRId64 " other feature%s, such as %s", genes.count,
               feature_types->count - genes.count, plural(feature_types->count - genes.count), shown(other).text);
        ok = assay_move_genes(assay, place, &genes, error) && names_copy(&ids, &assay->gene_ids, error);
    }
    free(place);
    names_free(&genes);
    names_free(&ids);
    return ok;
}

/* The groups at the top that have barcodes. */
static bool list_matrices(struct hdf5_file *file, struct names *matrices, struct error *error)
{
    struct names top = {0};
    bool ok = hdf5_list(file, "/", &top, error);
    for (int64_t i = 0; ok && i < top.count; i++) {
        enum hdf5_kind kind;
        ok = hdf5_find(file, hdf5_path(names_at(&top, i), "barcodes").text, &kind, error) &&
             (kind != HDF5_DATASET || names_add(matrices, names_at(&top, i), error));
    }
    names_free(&top);
    return ok;
}

/* A *group that is NULL becomes the only one. */
static bool choose_group(const struct names *matrices, const char **group, struct error *error)
{
    if (matrices->count == 0)
        return FAIL(error, "it is an HDF5 file, but not from AnnData, 10x or MATLAB; save the array as .npy");
    if (!*group && matrices->count == 1)
        *group = names_at(matrices, 0);
    if (*group && names_find(matrices, *group) >= 0)
        return true;
    struct buffer list = {0};
    for (int64_t i = 0; i < matrices->count; i++)
        buffer_print(&list, "%s%s", i ? ", " : "", shown(names_at(matrices, i)).text);
    error_set(error, "%s; after a colon, name one of: %s",
              *group ? "no matrix has that name" : "it holds several genomes", buffer_text(&list));
    buffer_free(&list);
    return false;
}

static bool read_group(struct hdf5_file *file, const char *group, struct assay *out, struct error *error)
{
    enum hdf5_kind features = HDF5_ABSENT;
    struct names types = {0};
    int64_t *shape = NULL;
    bool ok = hdf5_find(file, hdf5_path(group, "features").text, &features, error) &&
              hdf5_read_integers(file, hdf5_path(group, "shape").text, 2, &shape, error) &&
              ((shape[0] > 0 && shape[1] > 0) || FAIL(error, "%s is empty", group));
    bool is_v3 = features == HDF5_GROUP;
    ok = ok && hdf5_read_names(file, hdf5_path(group, "barcodes").text, shape[1], &out->cells, error) &&
         hdf5_read_names(file, hdf5_path(group, is_v3 ? "features/name" : "gene_names").text, shape[0], &out->genes,
                         error) &&
         hdf5_read_names(file, hdf5_path(group, is_v3 ? "features/id" : "genes").text, shape[0], &out->gene_ids,
                         error) &&
         (!is_v3 || hdf5_read_names(file, hdf5_path(group, "features/feature_type").text, shape[0], &types, error)) &&
         hdf5_read_compressed(file, group, shape[1], shape[0], &out->x, error) && tenx_keep_genes(out, &types, error);
    free(shape);
    names_free(&types);
    return ok;
}

bool tenx_read_hdf5(struct hdf5_file *file, const char *genome, struct assay *out, struct error *error)
{
    struct names matrices = {0};
    bool ok = list_matrices(file, &matrices, error) && choose_group(&matrices, &genome, error) &&
              read_group(file, genome, out, error);
    names_free(&matrices);
    return ok;
}
