#include "table/sentence_file.h"

#include "text/prose.h"
#include "text/text.h"

#include <string.h>

enum { MOST_NAME_WORDS = 3, MOST_TITLES = 4 };

struct line_counts {
    struct word_counts words;
    int64_t separated; /* lines with a separator such as programs write */
    int64_t quoted;    /* lines that are one cell in quotes */
    int64_t single;    /* lines of one word */
};

/* People put a space after a comma or a semicolon, and programs do not. */
static bool has_separator(struct cell line)
{
    for (int64_t i = 0; i < line.length; i++)
        if (strchr("\t|", line.text[i]) ||
            (strchr(",;", line.text[i]) && i + 1 < line.length && line.text[i + 1] != ' '))
            return true;
    return false;
}

static bool is_quoted(struct cell line)
{
    return line.length > 1 && line.text[0] == '"' && quoted_cell_end(line.text) == line.text + line.length;
}

static double count_words(struct cell line)
{
    struct word_counts counts = {0};
    word_counts_add(&counts, line);
    return counts.words + counts.others;
}

/* The next line that is not blank; empty at the end. */
static struct cell take_line(const char **p)
{
    const char *start = *p + strspn(*p, " \t\r\n");
    *p = text_line_end(start);
    return cell_trimmed((struct cell){start, *p - start});
}

static struct line_counts count_lines(const char *p)
{
    struct line_counts counts = {0};
    const char *start = p;
    for (struct cell line; counts.words.texts < SAMPLE_ROWS && p - start < SAMPLE_BYTES;) {
        line = take_line(&p);
        if (line.length == 0)
            break;
        word_counts_add(&counts.words, line);
        counts.quoted += is_quoted(line);
        counts.separated += !is_quoted(line) && has_separator(line);
        counts.single += count_words(line) <= 1;
    }
    return counts;
}

static bool is_column_name(struct cell line, const struct names *expected)
{
    if (is_quoted(line))
        line = (struct cell){line.text + 1, line.length - 2};
    for (int64_t i = 0; expected && i < expected->count; i++)
        if (strncasecmp(line.text, names_at(expected, i), (size_t)line.length) == 0 &&
            !names_at(expected, i)[line.length])
            return true;
    return cell_is_among(line, TEXT_WORDS);
}

/* Sentences split evenly only by chance, and then the first is as long as the others and none has a cell twice. */
static bool splits_evenly(const struct sample *s)
{
    if (s->width < 2 || s->cut_short || 5 * s->votes < 4 * s->count)
        return false;
    if (s->separator == ' ' || s->numbers > 0)
        return true;
    bool has_phrase = false;
    for (int64_t c = 0; c < s->rows->count; c++)
        has_phrase |= count_words(sample_cell(s, 0, c)) > MOST_NAME_WORDS;
    return !has_phrase || s->rows->start.at[0] == '"';
}

int64_t sentence_file_titles(const char *text, const struct names *expected)
{
    for (int64_t titles = 0; *text && titles <= MOST_TITLES; titles++)
        if (is_column_name(take_line(&text), expected))
            return titles;
    return 0;
}

enum sentence_file sentence_file_judge(const char *text, const struct sample *as_table, const struct names *expected)
{
    bool has_titles = sentence_file_titles(text, expected) > 0;
    struct cell first = take_line(&text);
    struct line_counts rest = count_lines(text);
    if (!word_counts_are_prose(&rest.words) || 2 * (double)rest.separated > rest.words.texts)
        return NOT_SENTENCES;
    if (is_column_name(first, expected))
        return SENTENCES_HEADED;
    if (splits_evenly(as_table))
        return NOT_SENTENCES;
    if (has_titles)
        return SENTENCES_HEADED;
    if (count_words(first) > MOST_NAME_WORDS || strchr(".?!", first.text[first.length - 1]))
        return SENTENCES;
    bool stands_out = count_words(first) <= 1 && (rest.single == 0 || memchr(first.text, '_', (size_t)first.length));
    return stands_out || rest.quoted > 0 ? SENTENCES_MAYBE_HEADED : SENTENCES;
}
