#include "text/word_reader.h"

#include "base/numbers.h"
#include "text/number.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool ends_line(char c)
{
    return c == '\n' || c == '\r';
}

static void skip_blanks(struct words *words)
{
    while (is_blank(*words->at))
        words->at++;
}

static bool at_word(const struct words *words)
{
    return words->at < words->end && !is_blank(*words->at) && !ends_line(*words->at) && *words->at != words->comment;
}

struct words words_start(const struct input *in, char comment)
{
    return (struct words){in->bytes + (input_starts_with(in, "\xef\xbb\xbf", 3) ? 3 : 0), in->bytes + in->size, comment,
                          0};
}

bool words_next_line(struct words *words)
{
    do {
        if (words->line > 0) {
            while (words->at < words->end && !ends_line(*words->at))
                words->at++;
            if (words->at == words->end)
                return false;
            words->at += words->at[0] == '\r' && words->at[1] == '\n' ? 2 : 1;
        }
        words->line++;
        skip_blanks(words);
    } while (!at_word(words));
    return true;
}

struct word words_next(struct words *words)
{
    skip_blanks(words);
    const char *start = words->at;
    while (at_word(words))
        words->at++;
    return (struct word){start, words->at - start};
}

bool word_is(struct word word, const char *text)
{
    return word.length == (int64_t)strlen(text) && strncasecmp(word.text, text, strlen(text)) == 0;
}

bool word_to_real(struct word word, double *value)
{
    if (word.length == 0 || number_scan(word.text, value) == word.text + word.length)
        return word.length > 0;
    *value = NAN;
    return word_is(word, "nan");
}

bool word_to_count(struct word word, int64_t *value)
{
    *value = 0;
    for (int64_t i = 0; i < word.length; i++) {
        if (word.text[i] < '0' || word.text[i] > '9' || i == 18)
            return false;
        *value = *value * 10 + (word.text[i] - '0');
    }
    return word.length > 0;
}

bool words_fail(const struct words *words, const char *what, struct word found, struct error *error)
{
    if (found.length == 0)
        return FAIL(error, "line %" PRId64 ": expected %s, and found the end of the line", words->line, what);
    return FAIL(error, "line %" PRId64 ": expected %s, and found \"%.*s\"", words->line, what,
                (int)min64(found.length, 40), found.text);
}
