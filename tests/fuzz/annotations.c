/*
 * Files of labels, ids, edges and class sizes. The first byte chooses the kind and the options.
 * Labels that are accepted must come back unchanged from what unpack writes.
 */
#include "pack.h"
#include "pack/sizes_file.h"

#include <string.h>

enum { LABELS, IDS, GRAPH, SIZES, KINDS, NAMED = 4, NO_ROWS = 8, FROM_ZERO = 16, ONLY_GIVEN = 32, TSV = 64 };

static void check_round_trip(const struct dataset *d, enum export_format format)
{
    struct error error;
    struct memory_file file = memory_file("", 0);
    struct export to = {.out = fdopen(file.fd, "w"), .format = format, .ids = &d->ids};
    struct pack_options how = pack_defaults();
    struct dataset again = {.rows = d->rows};
    if (!export_labels(&to, &d->y, &error) || fflush(to.out) != 0 || !names_add(&how.labels, file.path, &error) ||
        !names_copy(&d->ids, &again.ids, &error) || !annotate(&again, &how, &error) ||
        !names_equal(&again.y.classes, &d->y.classes) ||
        memcmp(again.y.label, d->y.label, (size_t)d->rows * sizeof *d->y.label) != 0)
        abort();
    dataset_free(&again);
    names_free(&how.labels);
    fclose(to.out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"a", "b c", "=d", "4"};
    if (size == 0)
        return 0;
    struct error error;
    int kind = data[0] % KINDS;
    struct memory_file file = memory_file(data + 1, size - 1);
    struct pack_options how = pack_defaults();
    struct dataset d = {.rows = data[0] & NO_ROWS && (kind == IDS || kind == GRAPH) ? 0 : 4};
    for (int64_t i = 0; i < d.rows && (data[0] & NAMED || kind == SIZES); i++)
        names_add(&d.ids, names[i], &error);
    how.first_id = data[0] & FROM_ZERO ? 0 : -1;
    how.only_given = data[0] & ONLY_GIVEN;
    how.ids = kind == IDS ? file.path : NULL;
    how.graph = kind == GRAPH ? file.path : NULL;
    if (kind == LABELS)
        names_add(&how.labels, file.path, &error);

    double counts[4];
    if (kind == SIZES)
        sizes_read(file.path, &d.ids, counts, &error);
    else if (annotate(&d, &how, &error) && kind == LABELS)
        check_round_trip(&d, data[0] & TSV ? EXPORT_TSV : EXPORT_CSV);
    dataset_free(&d);
    names_free(&how.labels);
    close(file.fd);
    return 0;
}
