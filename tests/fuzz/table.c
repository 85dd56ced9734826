/*
 * Tables of features: gzip, text, delimited rows, ARFF, numbers, dates and embeddings.
 * The first byte chooses the options.
 * Whatever is accepted must be sound, and as wide again under --like.
 */
#include "pack.h"
#include "pack/id_lookup.h"
#include "stream/bundle.h"
#include "text/number.h"

#include <string.h>

enum { TRANSPOSE = 1, STACK = 2, NO_HEADER = 4, LATIN = 8, LABELS = 16, IDS = 32, CATEGORIES = 64, LIKE = 128 };

static void check_number(const uint8_t *data, size_t size)
{
    char text[64] = "";
    double value;
    memcpy(text, data, size < sizeof text ? size : sizeof text - 1);
    const char *end = number_scan(text, &value);
    if (end)
        text[end - text] = '\0';
    if (end && value != strtod(text, NULL))
        abort();
}

static void check_sound(const struct dataset *d)
{
    struct error error;
    if (d->x.values && (d->x.rows != d->rows || !matrix_check(&d->x, &error) ||
                        (d->columns.count > 0 && d->columns.count != d->x.columns)))
        abort();
    if (d->text.count > 0 && d->text.count != d->rows)
        abort();
    if (d->ids.count > 0 && (d->ids.count != d->rows || !ids_check(&d->ids, &error)))
        abort();
}

static struct memory_file save_fit(struct dataset *d)
{
    struct error error;
    struct memory_file saved = memory_file("", 0);
    struct bundle bundle = {.contents.rows = d->rows};
    struct fit *fit = bundle_add(&bundle, "fit", &fit_record, NO_ROW_AXIS, &error);
    struct writer *writer = writer_open(saved.fd, COMPRESS_NEVER, &error);
    if (!fit || !writer || !fit_continue(fit, &d->fit, "", "X", &error))
        abort();
    bundle_write(&bundle, writer);
    writer_free(writer);
    bundle_free(&bundle);
    return saved;
}

static void check_like(struct memory_file *file, bool twice, struct pack_options how, struct dataset *first)
{
    struct memory_file saved = save_fit(first);
    struct dataset again = {0};
    how.like = saved.path;
    if (pack_file(file, twice, &how, &again)) {
        check_sound(&again);
        if (again.x.columns != first->x.columns)
            abort();
    }
    dataset_free(&again);
    close(saved.fd);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    struct error error;
    struct pack_options how = pack_defaults();
    how.transpose = data[0] & TRANSPOSE;
    how.header = data[0] & NO_HEADER ? HEADER_NO : HEADER_GUESS;
    how.encoding = data[0] & LATIN ? "ISO-8859-1" : NULL;
    how.label_column = data[0] & LABELS ? "last" : NULL;
    how.id_column = data[0] & IDS ? "1" : NULL;
    if (data[0] & CATEGORIES)
        names_add(&how.categorical, "2", &error);

    struct memory_file file = memory_file(data + 1, size - 1);
    struct dataset d = {0};
    check_number(data + 1, size - 1);
    if (pack_file(&file, data[0] & STACK, &how, &d)) {
        check_sound(&d);
        if (data[0] & LIKE)
            check_like(&file, data[0] & STACK, how, &d);
    }
    dataset_free(&d);
    names_free(&how.categorical);
    close(file.fd);
    return 0;
}
