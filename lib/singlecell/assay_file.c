#include "singlecell/assay_file.h"

#include "singlecell/anndata.h"
#include "singlecell/tenx.h"
#include "text/quote.h"

bool assay_recognise(const struct input *in)
{
    return input_starts_with(in, "\x89HDF\r\n\x1a\n", 8);
}

static bool refuse_columns(const struct assay_request *request, struct error *error)
{
    return !(request->label_column || request->id_column) ||
           FAIL(error, "a 10x file has no columns of labels or ids; give --labels or --ids");
}

static bool read_hdf5(const struct input *in, const struct assay_request *request, struct assay *out,
                      struct error *error)
{
    struct hdf5_file file;
    enum hdf5_kind obs;
    bool ok =
        hdf5_open(in, &file, error) && hdf5_find(&file, "obs", &obs, error) &&
        (obs != HDF5_ABSENT ? anndata_read(&file, request, out, error)
                            : tenx_read_hdf5(&file, request->member, out, error) && refuse_columns(request, error));
    hdf5_close(&file);
    return ok;
}

bool assay_read(const struct input *in, const struct assay_request *request, struct assay *out, struct error *error)
{
    if (assay_recognise(in)) {
        if (!read_hdf5(in, request, out, error))
            return FAIL_IN(error, "%s", in->name);
    } else if (request->member) {
        return FAIL(error, "%s holds one matrix, which has no name; leave out :%s", in->name, request->member);
    } else if (!(refuse_columns(request, error) || FAIL_IN(error, "%s", in->name)) ||
               !tenx_read_folder(in->name, out, error)) {
        return false;
    }
    return (matrix_check(&out->x, error) && assay_make_genes_unique(out, error)) || FAIL_IN(error, "%s", in->name);
}

bool assay_read_graph(struct input *in, const struct array_request *request, struct array *out, struct error *error)
{
    struct assay assay = {0};
    *out = (struct array){0};
    bool ok = assay_read(in, &(struct assay_request){.member = request->name}, &assay, error);
    struct stored_array stored = {.shape = {2, {assay.x.rows, assay.x.columns}}, .matrix = assay.x};
    assay.x = (struct matrix){0};
    ok = ok && (stored_deliver(&stored, request, out, error) || FAIL_IN(error, "%s", in->name));
    stored_free(&stored);
    assay_free(&assay);
    return ok;
}

static bool write_table(const struct assay *assay, struct input *out, struct error *error)
{
    size_t size = 0;
    FILE *table = open_memstream(&out->bytes, &size);
    if (!table)
        return FAIL(error, "out of memory");
    fputs("id,label\n", table);
    for (int64_t i = 0; i < assay->cells.count; i++) {
        quote_cell(table, names_at(&assay->cells, i));
        fputc(',', table);
        quote_cell(table, names_at(&assay->labels, i));
        fputc('\n', table);
    }
    bool failed = ferror(table);
    failed |= fclose(table) != 0;
    out->size = (int64_t)size;
    return !failed || FAIL(error, "out of memory");
}

bool assay_obs_as_table(struct input *in, const char *column, struct error *error)
{
    struct hdf5_file file;
    struct assay assay = {0};
    bool ok = hdf5_open(in, &file, error) &&
              anndata_read_obs(&file, &(struct assay_request){.label_column = column}, &assay, error);
    hdf5_close(&file);
    input_free(in);
    ok = ok && write_table(&assay, in, error);
    assay_free(&assay);
    return ok || FAIL_IN(error, "%s", in->name);
}
