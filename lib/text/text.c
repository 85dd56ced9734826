#include "text/text.h"

#include "base/buffer.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

const char *text_line_end(const char *p)
{
    return *p == '\n' ? p : p + strcspn(p, "\r\n");
}

const char *text_next_line(const char *line_end)
{
    return line_end + (line_end[0] != '\0') + (line_end[0] == '\r' && line_end[1] == '\n');
}

int64_t text_count_lines(const char *p)
{
    int64_t lines = 0;
    for (; *p; lines++)
        p = text_next_line(text_line_end(p));
    return lines;
}

/* The line on which the first NUL stands. */
static int64_t last_line(const char *text)
{
    size_t length = strlen(text);
    return text_count_lines(text) + (length == 0 || strchr("\r\n", text[length - 1]));
}

static bool is_ascii(const struct input *in)
{
    unsigned char bits = 0;
    for (int64_t i = 0; i < in->size; i++)
        bits |= (unsigned char)in->bytes[i];
    return bits < 0x80;
}

static bool convert(iconv_t converter, const struct input *in, const char *encoding, struct buffer *out,
                    struct error *error)
{
    char piece[1 << 16], *from = in->bytes;
    for (size_t left = (size_t)in->size; left > 0 && !out->failed;) {
        char *to = piece;
        size_t room = sizeof piece;
        bool invalid = iconv(converter, &from, &left, &to, &room) == (size_t)-1 && errno != E2BIG;
        buffer_add(out, piece, to - piece);
        if (invalid)
            return FAIL(error, "line %" PRId64 " is not %s text; name its encoding, as in --encoding %s",
                        last_line(buffer_text(out)), encoding, from == in->bytes ? "UTF-16" : "WINDOWS-1252");
    }
    return buffer_check(out, error);
}

static bool recode(struct input *in, const char *encoding, const char *into, struct error *error)
{
    iconv_t converter = iconv_open(into, encoding);
    if ((intptr_t)converter == -1)
        return FAIL(error, "--encoding %s is unknown; iconv -l lists the names", encoding);
    struct buffer text = {0};
    buffer_add(&text, "", 0);
    bool ok = convert(converter, in, encoding, &text, error) && buffer_check(&text, error);
    iconv_close(converter);
    input_free(in);
    in->bytes = text.bytes;
    in->size = text.size;
    return ok;
}

bool text_encode(struct input *in, const char *encoding, struct error *error)
{
    return recode(in, "UTF-8", encoding, error) ||
           FAIL(error, "the table's encoding, %s, lacks a character of a label; save the table as UTF-8", encoding);
}

bool text_is_utf8(const char *text)
{
    struct error ignored;
    struct input copy = {.bytes = strdup(text), .size = (int64_t)strlen(text)};
    bool is_utf8 = copy.bytes && (is_ascii(&copy) || recode(&copy, "UTF-8", "UTF-8", &ignored));
    input_free(&copy);
    return is_utf8;
}

bool text_decode(struct input *in, const char *encoding, struct error *error)
{
    static const char byte_order_mark[3] = {'\xef', '\xbb', '\xbf'};
    if ((encoding || !is_ascii(in)) && !recode(in, encoding ? encoding : "UTF-8", "UTF-8", error))
        return FAIL_IN(error, "%s", in->name);
    if ((int64_t)strlen(in->bytes) < in->size)
        return FAIL(error,
                    "%s: line %" PRId64 " holds a NUL byte, so this is neither text nor a format that seep reads "
                    "(UTF-16 text needs --encoding UTF-16)",
                    in->name, last_line(in->bytes));
    if (input_starts_with(in, byte_order_mark, sizeof byte_order_mark)) {
        in->had_byte_order_mark = true;
        in->size -= (int64_t)sizeof byte_order_mark;
        memmove(in->bytes, in->bytes + sizeof byte_order_mark, (size_t)in->size + 1);
    }
    return true;
}
