#include "stream/member.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum { STORED_HEAD = 5, RAW_DEFLATE = -15 };

/* gzip, deflate, an extra field, no time, no system; then the extra field's length, and its one subfield's. */
static const uint8_t signature[STREAM_SIGNATURE] = {0x1f, 0x8b, 8, 4, 0, 0, 0, 0, 0, 255, 32, 0, 'S', 'E', 28, 0};

struct __attribute__((packed)) extra_field {
    uint32_t size, number, is_last;
    uint64_t sum, sum_of_sums;
};
_Static_assert(sizeof signature + sizeof(struct extra_field) == MEMBER_HEAD, "the head has no padding");

bool stream_recognise(const void *bytes, int64_t size)
{
    return size >= 4 && memcmp(bytes, signature, size < STREAM_SIGNATURE ? (size_t)size : sizeof signature) == 0;
}

/* Fletcher's sums over 64-bit words, the last one padded with zeros. */
static void sum_body(const uint8_t *bytes, int64_t size, struct extra_field *extra)
{
    /* Each lane sums every eighth word, so that the additions need not wait for one another. */
    enum { LANES = 8 };
    uint64_t lane_sum[LANES] = {0}, lane_sum_of_sums[LANES] = {0}, sum = 0, sum_of_sums = 0;
    int64_t at = MEMBER_HEAD;
    for (; at + (int64_t)sizeof lane_sum <= size; at += sizeof lane_sum)
#pragma omp simd
        for (int64_t lane = 0; lane < LANES; lane++) {
            uint64_t word;
            memcpy(&word, bytes + at + 8 * lane, 8);
            lane_sum[lane] += word;
            lane_sum_of_sums[lane] += lane_sum[lane];
        }
    for (uint64_t lane = 0; lane < LANES; lane++) {
        sum += lane_sum[lane];
        sum_of_sums += LANES * lane_sum_of_sums[lane] - lane * lane_sum[lane];
    }
    for (; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, (size_t)min64(8, size - at));
        sum += word;
        sum_of_sums += sum;
    }
    extra->sum = sum;
    extra->sum_of_sums = sum_of_sums;
}

bool member_parse_head(const uint8_t *bytes, struct member *member)
{
    struct extra_field extra;
    memcpy(&extra, bytes + sizeof signature, sizeof extra);
    *member = (struct member){extra.size, extra.number, extra.is_last != 0, bytes};
    return stream_recognise(bytes, MEMBER_HEAD) && extra.is_last <= 1 && extra.size > MEMBER_HEAD + MEMBER_TAIL &&
           extra.size <= MOST_MEMBER;
}

bool member_is_intact(const struct member *member)
{
    struct extra_field claimed, found;
    memcpy(&claimed, member->bytes + sizeof signature, sizeof claimed);
    sum_body(member->bytes, member->size, &found);
    return claimed.sum == found.sum && claimed.sum_of_sums == found.sum_of_sums;
}

static uint32_t payload_size(const struct member *member)
{
    uint32_t size;
    memcpy(&size, member->bytes + member->size - sizeof size, sizeof size);
    return size;
}

static void write_stored_head(uint8_t *head, uint32_t size)
{
    const uint16_t lengths[] = {(uint16_t)size, (uint16_t)~size};
    head[0] = 1;
    memcpy(head + 1, lengths, sizeof lengths);
}

bool member_is_stored(const struct member *member)
{
    uint8_t head[STORED_HEAD];
    uint32_t size = payload_size(member);
    write_stored_head(head, size);
    return size <= UINT16_MAX && member->size == MEMBER_HEAD + STORED_HEAD + size + MEMBER_TAIL &&
           memcmp(member->bytes + MEMBER_HEAD, head, sizeof head) == 0;
}

static bool reset_codec(struct member_codec *codec, bool deflates)
{
    if (codec->zlib)
        return (deflates ? deflateReset(codec->zlib) : inflateReset(codec->zlib)) == Z_OK;
    *codec = (struct member_codec){calloc(1, sizeof(z_stream)), deflates};
    if (codec->zlib && (deflates ? deflateInit2(codec->zlib, 1, Z_DEFLATED, RAW_DEFLATE, 8, Z_DEFAULT_STRATEGY)
                                 : inflateInit2(codec->zlib, RAW_DEFLATE)) == Z_OK)
        return true;
    free(codec->zlib);
    codec->zlib = NULL;
    return false;
}

void member_codec_free(struct member_codec *codec)
{
    if (codec->zlib)
        (codec->deflates ? deflateEnd : inflateEnd)(codec->zlib);
    free(codec->zlib);
    codec->zlib = NULL;
}

static void aim_codec(struct member_codec *codec, const void *in, int64_t in_size, void *out, int64_t out_size)
{
    codec->zlib->next_in = in;
    codec->zlib->avail_in = (uInt)in_size;
    codec->zlib->next_out = out;
    codec->zlib->avail_out = (uInt)out_size;
}

bool member_open(const struct member *member, struct member_codec *codec, uint8_t *room, const uint8_t **payload,
                 int64_t *size, struct error *error)
{
    *size = payload_size(member);
    if (member_is_stored(member)) {
        *payload = member->bytes + MEMBER_HEAD + STORED_HEAD;
        return true;
    }
    if (!reset_codec(codec, false))
        return FAIL(error, "out of memory for zlib");
    *payload = room;
    aim_codec(codec, member->bytes + MEMBER_HEAD, member->size - MEMBER_HEAD - MEMBER_TAIL, room, MOST_PAYLOAD);
    return (inflate(codec->zlib, Z_FINISH) == Z_STREAM_END && codec->zlib->avail_in == 0 &&
            codec->zlib->total_out == (uLong)*size) ||
           FAIL(error, "the stream is corrupt: a member does not inflate");
}

/* The deflated size, or 0 if it is not worth having. */
static int64_t try_deflate(struct member_codec *codec, const void *payload, int64_t size, uint8_t *body)
{
    if (!codec || !reset_codec(codec, true))
        return 0;
    aim_codec(codec, payload, size, body, size - size / 4);
    return deflate(codec->zlib, Z_FINISH) == Z_STREAM_END ? (int64_t)codec->zlib->total_out : 0;
}

void member_build(struct member *member, const void *payload, int64_t size, struct member_codec *codec, uint8_t *room)
{
    uint8_t *body = room + MEMBER_HEAD;
    int64_t body_size = try_deflate(codec, payload, size, body);
    if (body_size == 0) {
        write_stored_head(body, (uint32_t)size);
        memcpy(body + STORED_HEAD, payload, (size_t)size);
        body_size = STORED_HEAD + size;
    }
    const uint32_t tail[] = {(uint32_t)crc32(0, payload, (uInt)size), (uint32_t)size};
    memcpy(body + body_size, tail, sizeof tail);

    member->size = (uint32_t)(MEMBER_HEAD + body_size + MEMBER_TAIL);
    member->bytes = room;
    struct extra_field extra = {member->size, member->number, member->is_last, 0, 0};
    sum_body(room, member->size, &extra);
    memcpy(room, signature, sizeof signature);
    memcpy(room + sizeof signature, &extra, sizeof extra);
}

uint32_t member_digest(uint32_t digest, const struct member *member)
{
    return (uint32_t)crc32(digest, member->bytes + member->size - MEMBER_TAIL, MEMBER_TAIL);
}
