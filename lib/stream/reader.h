/* Reads the members of a stream in order, checks each, and hands out the bytes of one record at a time. */
#ifndef SEEP_STREAM_READER_H
#define SEEP_STREAM_READER_H

#include "matrix/limits.h"
#include "stream/writer.h"

struct reader {
    int fd;
    const uint8_t *peeked;
    int64_t peeked_size;
    struct writer *copy, *store; /* every member read is also forwarded to each that is set */
    struct member member;
    struct member_codec inflater;
    bool in_record, has_own_position;
    uint32_t digest;
    int64_t offset, buffered;
    const uint8_t *payload; /* what is left of the member's */
    int64_t left;
    uint8_t buffer[MOST_MEMBER + MEMBER_HEAD], room[MOST_PAYLOAD];
};

/*
 * peeked is what the caller has already read from fd, if anything, and must outlive the reader.
 * With an fd of -1 it is the whole input. The descriptor stays the caller's. NULL when out of memory.
 */
struct reader *reader_open(int fd, const void *peeked, int64_t peeked_size, struct error *error);

/* A reader of a regular file from this offset, which leaves the descriptor's own position alone. */
struct reader *reader_open_at(int fd, int64_t offset, struct error *error);
void reader_free(struct reader *reader);

/* The next bytes of the record; the first call after one record has ended starts the next. */
bool get_bytes(struct reader *reader, void *bytes, int64_t size, struct error *error);

/* A count from least to most; `what` names it in the message, as in "rows". */
bool get_count(struct reader *reader, int64_t *count, int64_t least, int64_t most, const char *what,
               struct error *error);

/* The name of a record, type or step: printable ASCII without spaces. */
bool get_name(struct reader *reader, char name[NAME_SIZE], struct error *error);

/* Up to `most` of the record's next bytes, in place; *size is 0 at its end. */
bool get_some(struct reader *reader, int64_t most, const uint8_t **bytes, int64_t *size, struct error *error);

/* Pass over the record's next bytes, leaping where it can. */
bool get_past(struct reader *reader, int64_t size, struct error *error);

/*
 * Between members, a reader from reader_open_at can pass whole ones unread and unchecked, up to `most` bytes of payload
 * and never the record's last. Returns how many bytes that was. Its digest then means nothing.
 */
int64_t reader_leap(struct reader *reader, int64_t most);

/* Fails if the record holds more. */
bool reader_end_record(struct reader *reader, struct error *error);

/* Pass over the next record, or the rest of this one, without inflating it. */
bool reader_skip_record(struct reader *reader, struct error *error);

/* Read the end record, check the digest, and check that nothing follows. */
bool reader_end_stream(struct reader *reader, struct error *error);

/* FAIL for a stream that breaks the format. */
#define FAIL_CORRUPT(error, ...) FAIL(error, "the stream is corrupt: " __VA_ARGS__)

#endif
