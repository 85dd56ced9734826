/*
 * The stream reader. The input is tried as it is, which exercises the framing, and then as the payloads of records
 * with a marker between them, which are framed soundly so that the checksums do not shield the record types.
 */
#include "cli/summary.h"
#include "frame.h"
#include "shard/stitching.h"
#include "stream/bundle.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool load(int fd, const uint8_t *data, size_t size, struct bundle *bundle)
{
    struct error error;
    lseek(fd, 0, SEEK_SET);
    struct reader *reader = reader_open(fd, data, (int64_t)size, &error);
    bool ok = bundle_read(bundle, reader, NULL, &error);
    reader_free(reader);
    return ok;
}

/* Whatever the reader accepts can be written, and read again. */
static void check_round_trip(int fd)
{
    struct error error;
    struct bundle first, second;
    if (!load(fd, NULL, 0, &first))
        return;
    int copy = memfd_create("copy", 0);
    struct writer *writer = writer_open(copy, COMPRESS_NEVER, &error);
    bundle_write(&first, writer);
    writer_free(writer);
    if (!load(copy, NULL, 0, &second) || second.contents.count != first.contents.count)
        abort();
    bundle_free(&first);
    bundle_free(&second);
    close(copy);
}

static void read_by_blocks(int fd)
{
    struct error error;
    struct contents contents;
    struct buffer text = {0};
    lseek(fd, 0, SEEK_SET);
    struct reader *reader = reader_open(fd, NULL, 0, &error);
    if (contents_read(reader, &contents, &error))
        summarise_stream(reader, &contents, &text, &error);
    buffer_free(&text);
    reader_free(reader);
}

static void stitch_alone(int fd)
{
    struct error error;
    struct shard_set shards;
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    int out = memfd_create("stitched", 0);
    struct writer *writer = writer_open(out, COMPRESS_NEVER, &error);
    if (shard_set_read(&shards, (char *[]){path}, 1, &error))
        stitch_shards(&shards, writer, &error);
    shard_set_free(&shards);
    writer_free(writer);
    close(out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bundle bundle;
    if (load(-1, data, size, &bundle))
        bundle_free(&bundle);
    int fd = frame(data, size);
    check_round_trip(fd);
    read_by_blocks(fd);
    stitch_alone(fd);
    close(fd);
    return 0;
}
