#include "stream/writer.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_REST = 1024, PIPE_SIZE = 1 << 20 };

struct writer *writer_open(int fd, enum compression compression, struct error *error)
{
    struct writer *writer;
    if (!ALLOCATE(writer, 1, error))
        return NULL;
    struct stat status;
    bool is_file = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    writer->name = "the output";
    writer->fd = fd;
    writer->compression = compression;
    writer->deflates = compression == COMPRESS_ALWAYS || (compression == COMPRESS_AUTO && is_file);
    /* The usual pipe holds one member, and its two ends would take turns. */
    fcntl(fd, F_SETPIPE_SZ, PIPE_SIZE);
    return writer;
}

void writer_free(struct writer *writer)
{
    if (writer) {
        member_codec_free(&writer->deflater);
        member_codec_free(&writer->inflater);
    }
    free(writer);
}

static void send_member(struct writer *writer, const struct member *member)
{
    for (size_t sent = 0; sent < member->size && !writer->failure;) {
        ssize_t count = write(writer->fd, member->bytes + sent, member->size - sent);
        if (count >= 0)
            sent += (size_t)count;
        else if (errno != EINTR)
            writer->failure = errno;
    }
    writer->digest = member_digest(writer->digest, member);
    if (member->is_last)
        writer->rest = writer->members_to_rest = 0;
}

static bool wants_to_deflate(struct writer *writer)
{
    if (writer->members_to_rest == 0)
        return writer->deflates;
    writer->members_to_rest--;
    return false;
}

static void send_payload(struct writer *writer, struct member member, const void *payload, int64_t size, bool deflates)
{
    member_build(&member, payload, size, deflates ? &writer->deflater : NULL, writer->room);
    if (deflates && writer->compression == COMPRESS_AUTO)
        writer->members_to_rest = writer->rest =
            member_is_stored(&member) ? min64(4 * writer->rest + 1, LONGEST_REST) : 0;
    send_member(writer, &member);
}

static void send_next(struct writer *writer, const void *payload, int64_t size, bool is_last)
{
    struct member member = {.number = writer->number, .is_last = is_last};
    send_payload(writer, member, payload, size, wants_to_deflate(writer));
    writer->number = is_last ? 0 : writer->number + 1;
    writer->size = 0;
}

void put_bytes(struct writer *writer, const void *bytes, int64_t size)
{
    for (const uint8_t *next = bytes; size > 0 && !writer->failure;) {
        if (writer->size == MEMBER_PAYLOAD)
            send_next(writer, writer->payload, writer->size, false);
        int64_t count = min64(size, MEMBER_PAYLOAD - writer->size);
        memcpy(writer->payload + writer->size, next, (size_t)count);
        writer->size += count;
        next += count;
        size -= count;
    }
}

void put_count(struct writer *writer, int64_t count)
{
    put_bytes(writer, &count, sizeof count);
}

void put_text(struct writer *writer, const char *text)
{
    put_count(writer, (int64_t)strlen(text));
    put_bytes(writer, text, (int64_t)strlen(text));
}

void writer_end_record(struct writer *writer)
{
    send_next(writer, writer->payload, writer->size, true);
}

void writer_forward(struct writer *writer, const struct member *member)
{
    bool is_stored = member_is_stored(member);
    bool changes = is_stored ? wants_to_deflate(writer) : writer->compression == COMPRESS_NEVER;
    const uint8_t *payload;
    int64_t size;
    struct error error;
    /* One that cannot be opened goes on as it is, for whoever reads it to refuse. */
    if (changes && member_open(member, &writer->inflater, writer->payload, &payload, &size, &error) &&
        size <= MEMBER_PAYLOAD)
        send_payload(writer, *member, payload, size, is_stored);
    else
        send_member(writer, member);
}

void writer_end_stream(struct writer *writer)
{
    uint32_t digest = writer->digest;
    put_bytes(writer, "end\n", 4);
    put_bytes(writer, &digest, sizeof digest);
    writer_end_record(writer);
}

bool writer_check(const struct writer *writer, struct error *error)
{
    struct stat status;
    const char *folder = getenv("TMPDIR");
    /* A file without a name is a spool, this command's or that of the one that started it. */
    if (writer->failure && fstat(writer->fd, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink == 0)
        return FAIL(error, "cannot write a temporary file in %s: %s; set TMPDIR to a folder with more room",
                    folder && *folder ? folder : "/tmp", strerror(writer->failure));
    return !writer->failure || FAIL(error, "cannot write %s: %s", writer->name, strerror(writer->failure));
}
