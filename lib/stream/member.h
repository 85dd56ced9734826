/* One gzip member of a stream, byte for byte as seep-stream(5) has it. */
#ifndef SEEP_STREAM_MEMBER_H
#define SEEP_STREAM_MEMBER_H

#include "base/error.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "streams are read and written in the machine's byte order");

enum {
    MEMBER_HEAD = 44,
    MEMBER_TAIL = 8,         /* gzip's CRC-32 and length */
    MEMBER_PAYLOAD = 65528,  /* what a writer puts in one: whole doubles, in a single stored block */
    MOST_PAYLOAD = 65536,    /* what a reader accepts */
    MOST_MEMBER = 66 * 1024, /* with its head and tail */
    STREAM_SIGNATURE = 16,   /* the bytes that every member begins with */
};

struct member {
    uint32_t size, number;
    bool is_last; /* of its record */
    const uint8_t *bytes;
};

/* zlib's state, kept between members. Start from {0}. */
struct member_codec {
    struct z_stream_s *zlib;
    bool deflates;
};

void member_codec_free(struct member_codec *codec);

/* Whether bytes, as far as they go, begin like a stream. Other gzip files differ by their fourth byte or soon after. */
bool stream_recognise(const void *bytes, int64_t size);

/* Fill in member from its first MEMBER_HEAD bytes. False if they are no member's. */
bool member_parse_head(const uint8_t *bytes, struct member *member);

/* Whether the sums in the head match the rest, which takes a tenth of the time of a CRC and no inflating. */
bool member_is_intact(const struct member *member);

bool member_is_stored(const struct member *member);

/* The payload: in place if it is stored, else inflated into room, which has MOST_PAYLOAD bytes. */
bool member_open(const struct member *member, struct member_codec *codec, uint8_t *room, const uint8_t **payload,
                 int64_t *size, struct error *error);

/*
 * Build a member in room, which has MOST_MEMBER bytes; member->number and member->is_last are given.
 * It is deflated if there is a codec and that saves a quarter, and stored otherwise: floats save less, and
 * deflating them would take longer than a round of labelling.
 */
void member_build(struct member *member, const void *payload, int64_t size, struct member_codec *codec, uint8_t *room);

/* Add a member to the running digest that the end record holds. */
uint32_t member_digest(uint32_t digest, const struct member *member);

#endif
