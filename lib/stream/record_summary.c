#include "stream/record_summary.h"

#include "base/numbers.h"

void add_visible(struct buffer *text, const char *words, int64_t most)
{
    int64_t k = 0;
    for (; words[k] && (k < most || (words[k] & 0xc0) == 0x80); k++)
        buffer_add(text, (unsigned char)words[k] < ' ' || words[k] == '\177' ? " " : &words[k], 1);
    if (words[k])
        buffer_print(text, "...");
}

void summarise_names(const struct names *names, const char *noun, struct buffer *text)
{
    enum { SHOWN = 4, WIDTH = 24 };
    buffer_print(text, "%" PRId64 " %s", names->count, noun);
    for (int64_t i = 0; i < min64(names->count, SHOWN); i++) {
        buffer_print(text, i ? ", " : " (");
        add_visible(text, names_at(names, i), WIDTH);
    }
    buffer_print(text, "%s", names->count > SHOWN ? ", ...)" : names->count > 0 ? ")" : "");
}

void summarise_classes(const struct names *classes, int64_t trials, struct buffer *text)
{
    if (trials > 1)
        buffer_print(text, "%" PRId64 " trials; ", trials);
    summarise_names(classes, classes->count == 1 ? "class" : "classes", text);
}
