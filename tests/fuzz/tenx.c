/* A 10x folder, whose three files are the input's parts between form feeds. HDF5 files are libhdf5's to parse. */
#include "singlecell/assay_file.h"
#include "singlecell/expression.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const names[] = {"barcodes.tsv", "features.tsv", "matrix.mtx"};

static void use(struct assay *assay)
{
    struct error error;
    struct fit fit = {0}, copy = {0};
    if (assay->x.rows != assay->cells.count || assay->x.columns != assay->genes.count)
        abort();
    if (assay_record(assay, &fit, &error) && !assay_follow(assay, fit.steps, &copy, &error))
        abort();
    if (expression_fit(&assay->x, &(struct expression_options){.genes = 2}, &fit, &error) &&
        !expression_replay(&fit.steps[fit.count - 1], &assay->x, &error))
        abort();
    fit_free(&fit);
    fit_free(&copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char folder[] = "/tmp/seep-fuzz-XXXXXX", paths[3][64];
    if (!mkdtemp(folder))
        abort();
    const uint8_t *end = data + size;
    for (int k = 0; k < 3; k++) {
        const uint8_t *stop = k < 2 ? memchr(data, '\f', (size_t)(end - data)) : NULL;
        snprintf(paths[k], sizeof paths[k], "%s/%s", folder, names[k]);
        FILE *file = fopen(paths[k], "w");
        if (!file)
            abort();
        fwrite(data, 1, (size_t)((stop ? stop : end) - data), file);
        fclose(file);
        data = stop ? stop + 1 : end;
    }
    struct error error;
    struct assay assay = {0};
    if (assay_read(&(struct input){.name = folder}, &(struct assay_request){0}, &assay, &error))
        use(&assay);
    assay_free(&assay);
    for (int k = 0; k < 3; k++)
        unlink(paths[k]);
    rmdir(folder);
    return 0;
}
