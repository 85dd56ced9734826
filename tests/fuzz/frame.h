/* The input as the payloads of records with a marker between them, framed soundly so that no checksum shields them. */
#ifndef SEEP_FUZZ_FRAME_H
#define SEEP_FUZZ_FRAME_H

#include "stream/writer.h"

#include <string.h>
#include <sys/mman.h>

static const char marker[] = "<record>";

/* Returns a file that holds the stream. */
static inline int frame(const uint8_t *data, size_t size)
{
    struct error error;
    int fd = memfd_create("stream", 0);
    struct writer *writer = writer_open(fd, size % 2 ? COMPRESS_ALWAYS : COMPRESS_NEVER, &error);
    for (const uint8_t *end = data + size, *cut; (cut = memmem(data, (size_t)(end - data), marker, strlen(marker)));
         data = cut + strlen(marker)) {
        put_bytes(writer, data, cut - data);
        writer_end_record(writer);
    }
    writer_end_stream(writer);
    writer_free(writer);
    return fd;
}

#endif
