#include "stream/reader.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

struct reader *reader_open(int fd, const void *peeked, int64_t peeked_size, struct error *error)
{
    struct reader *reader;
    if (!ALLOCATE(reader, 1, error))
        return NULL;
    reader->fd = fd;
    reader->peeked = peeked;
    reader->peeked_size = peeked_size;
    return reader;
}

struct reader *reader_open_at(int fd, int64_t offset, struct error *error)
{
    struct reader *reader = reader_open(fd, NULL, 0, error);
    if (reader) {
        reader->has_own_position = true;
        reader->offset = offset;
    }
    return reader;
}

void reader_free(struct reader *reader)
{
    if (reader)
        member_codec_free(&reader->inflater);
    free(reader);
}

static ssize_t read_input(struct reader *reader, uint8_t *into, int64_t most)
{
    if (reader->has_own_position)
        return pread(reader->fd, into, (size_t)most, reader->offset + reader->buffered);
    if (reader->peeked_size == 0)
        return reader->fd < 0 ? 0 : read(reader->fd, into, (size_t)most);
    int64_t count = min64(most, reader->peeked_size);
    memcpy(into, reader->peeked, (size_t)count);
    reader->peeked += count;
    reader->peeked_size -= count;
    return count;
}

/* Buffer `wanted` bytes, or all that there are. It asks for the next head too, so that a member costs one read. */
static bool fill(struct reader *reader, int64_t wanted, struct error *error)
{
    while (reader->buffered < wanted) {
        int64_t most = wanted + (wanted > MEMBER_HEAD ? MEMBER_HEAD : 0) - reader->buffered;
        ssize_t count = read_input(reader, reader->buffer + reader->buffered, most);
        if (count == 0)
            break;
        if (count > 0)
            reader->buffered += count;
        else if (errno != EINTR)
            return FAIL(error, "cannot read: %s", strerror(errno));
    }
    return true;
}

static void discard_member(struct reader *reader)
{
    reader->offset += reader->member.size;
    reader->buffered -= reader->member.size;
    memmove(reader->buffer, reader->buffer + reader->member.size, (size_t)reader->buffered);
    reader->member.size = 0;
    reader->left = 0;
}

static bool fail_cut(const struct reader *reader, struct error *error)
{
    return FAIL(error, "the stream is cut short at byte %" PRId64 "; whatever wrote it did not finish",
                reader->offset + reader->buffered);
}

static bool check_beginning(const struct reader *reader, struct error *error)
{
    if (reader->buffered == 0)
        return FAIL(error, "the input is empty, where a stream was expected; did an earlier command fail?");
    return stream_recognise(reader->buffer, reader->buffered) ||
           FAIL(error, "this is not a seep stream; pack makes one from a file");
}

static bool next_member(struct reader *reader, struct error *error)
{
    uint32_t expected = reader->in_record ? reader->member.number + 1 : 0;
    struct member member;
    discard_member(reader);
    if (!fill(reader, MEMBER_HEAD, error) || (reader->offset == 0 && !check_beginning(reader, error)))
        return false;
    if (reader->buffered < MEMBER_HEAD)
        return fail_cut(reader, error);
    if (!member_parse_head(reader->buffer, &member))
        return FAIL_CORRUPT(error, "no member begins at byte %" PRId64, reader->offset);
    if (!fill(reader, member.size, error))
        return false;
    if (reader->buffered < member.size)
        return fail_cut(reader, error);
    if (!member_is_intact(&member))
        return FAIL_CORRUPT(error, "the member at byte %" PRId64 " fails its checksum", reader->offset);
    if (member.number != expected)
        return FAIL_CORRUPT(error, "a member is missing or repeated at byte %" PRId64, reader->offset);

    reader->member = member;
    reader->in_record = true;
    reader->digest = member_digest(reader->digest, &member);
    if (reader->store)
        writer_forward(reader->store, &member);
    if (reader->copy)
        writer_forward(reader->copy, &member);
    return !reader->copy || !reader->copy->failure || writer_check(reader->copy, error);
}

static bool record_has_more_members(const struct reader *reader)
{
    return !reader->in_record || !reader->member.is_last;
}

bool get_some(struct reader *reader, int64_t most, const uint8_t **bytes, int64_t *size, struct error *error)
{
    while (reader->left == 0 && record_has_more_members(reader))
        if (!next_member(reader, error) ||
            !member_open(&reader->member, &reader->inflater, reader->room, &reader->payload, &reader->left, error))
            return false;
    *bytes = reader->payload;
    *size = min64(most, reader->left);
    reader->payload += *size;
    reader->left -= *size;
    return true;
}

bool get_bytes(struct reader *reader, void *bytes, int64_t size, struct error *error)
{
    for (int64_t done = 0, count; done < size; done += count) {
        const uint8_t *some;
        if (!get_some(reader, size - done, &some, &count, error))
            return false;
        if (count == 0)
            return FAIL_CORRUPT(error, "a record is shorter than it says");
        memcpy((uint8_t *)bytes + done, some, (size_t)count);
    }
    return true;
}

/* It stops at anything amiss, for next_member to report. */
int64_t reader_leap(struct reader *reader, int64_t most)
{
    int64_t passed = 0;
    while (reader->has_own_position && record_has_more_members(reader) && most - passed >= MOST_PAYLOAD) {
        const int64_t at = reader->offset + reader->member.size;
        uint8_t head[MEMBER_HEAD];
        struct member member;
        uint32_t size;
        if (pread(reader->fd, head, sizeof head, at) != sizeof head || !member_parse_head(head, &member) ||
            member.is_last || member.number != (reader->in_record ? reader->member.number + 1 : 0) ||
            pread(reader->fd, &size, sizeof size, at + member.size - (int64_t)sizeof size) != sizeof size ||
            size > MOST_PAYLOAD)
            break;
        reader->offset = at + member.size;
        reader->buffered = 0;
        reader->member = (struct member){.number = member.number};
        reader->in_record = true;
        passed += size;
    }
    return passed;
}

bool get_past(struct reader *reader, int64_t size, struct error *error)
{
    for (int64_t count; size > 0; size -= count) {
        const uint8_t *some;
        count = reader->left == 0 ? reader_leap(reader, size) : 0;
        if (count == 0 && !get_some(reader, size, &some, &count, error))
            return false;
        if (count == 0)
            return FAIL_CORRUPT(error, "a record is shorter than it says");
    }
    return true;
}

bool get_count(struct reader *reader, int64_t *count, int64_t least, int64_t most, const char *what,
               struct error *error)
{
    int64_t claimed;
    if (!get_bytes(reader, &claimed, sizeof claimed, error))
        return false;
    if (claimed < least || claimed > most)
        return FAIL_CORRUPT(error, "it gives %" PRId64 " for %s, where %" PRId64 " to %" PRId64 " is possible", claimed,
                            what, least, most);
    *count = claimed;
    return true;
}

bool get_name(struct reader *reader, char name[NAME_SIZE], struct error *error)
{
    int64_t length;
    memset(name, 0, NAME_SIZE);
    if (!get_count(reader, &length, 0, NAME_SIZE - 1, "the length of a name", error) ||
        !get_bytes(reader, name, length, error))
        return false;
    for (int64_t i = 0; i < length; i++)
        if (!isgraph((unsigned char)name[i]))
            return FAIL_CORRUPT(error, "a name is not printable ASCII");
    return true;
}

bool reader_end_record(struct reader *reader, struct error *error)
{
    const uint8_t *rest;
    int64_t size;
    if (!get_some(reader, 1, &rest, &size, error))
        return false;
    reader->in_record = false;
    return size == 0 || FAIL_CORRUPT(error, "a record is longer than it says");
}

bool reader_skip_record(struct reader *reader, struct error *error)
{
    while (record_has_more_members(reader))
        if (!next_member(reader, error))
            return false;
    reader->in_record = false;
    reader->left = 0;
    return true;
}

bool reader_end_stream(struct reader *reader, struct error *error)
{
    uint32_t digest = reader->digest;
    struct {
        char mark[4];
        uint32_t digest;
    } end;
    if (!get_bytes(reader, &end, sizeof end, error))
        return false;
    if (memcmp(end.mark, "end\n", sizeof end.mark) != 0 || end.digest != digest)
        return FAIL_CORRUPT(error, "its end record does not match what came before; it is spliced or has lost a part");
    if (!reader_end_record(reader, error))
        return false;
    discard_member(reader);
    return fill(reader, 1, error) &&
           (reader->buffered == 0 ||
            FAIL(error, "more follows the end of the stream at byte %" PRId64 "; streams cannot be concatenated",
                 reader->offset));
}
