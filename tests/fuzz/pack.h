/* Running the library as pack does, on files that exist only in memory. */
#ifndef SEEP_TESTS_FUZZ_PACK_H
#define SEEP_TESTS_FUZZ_PACK_H

#include "export/export.h"
#include "pack/annotate.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct memory_file {
    int fd;
    char path[32];
};

static inline struct memory_file memory_file(const void *bytes, size_t size)
{
    struct memory_file file = {.fd = memfd_create("input", 0)};
    if (write(file.fd, bytes, size) != (ssize_t)size)
        abort();
    snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.fd);
    return file;
}

static inline bool annotate(struct dataset *data, const struct pack_options *how, struct error *error)
{
    struct annotations notes = {0};
    bool ok = annotations_open(&notes, how, error) && dataset_annotate(data, &notes, how, error);
    annotations_free(&notes);
    return ok;
}

/* The file once, or stacked on itself. */
static inline bool pack_file(struct memory_file *file, bool twice, const struct pack_options *how, struct dataset *out)
{
    struct error error;
    struct source source;
    char *more[] = {twice ? file->path : NULL, NULL};
    bool ok = source_open(file->path, &source, &error) && dataset_read_features(out, &source, more, how, &error) &&
              annotate(out, how, &error);
    source_free(&source);
    return ok;
}

#endif
