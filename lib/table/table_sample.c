#include "table/table_sample.h"

#include "text/vector_cell.h"

#include <stddef.h>

enum {
    FEWEST_ROWS = 8,
    MOST_PASSED = 10000, /* rows of nothing but separators */
};

struct cell sample_cell(const struct sample *sample, int64_t row, int64_t column)
{
    const struct sample_row *r = &sample->rows[row];
    return cell_of(column < r->count ? names_at(&sample->cells, r->first + column) : "");
}

static bool add_row(struct sample *sample, const struct splitter *s, struct error *error)
{
    struct sample_row *row = &sample->rows[sample->count++];
    *row = (struct sample_row){
        .start = s->row, .end = s->next, .first = sample->cells.count, .count = s->count, .used = splitter_used(s)};
    for (int64_t c = 0; c < s->count; c++) {
        double value;
        enum cell_kind kind = cell_read(s->cells[c], &value);
        row->words += kind == CELL_WORD;
        row->numbers += kind == CELL_NUMBER || kind == CELL_COMMA_NUMBER;
        if (!names_add_bytes(&sample->cells, s->cells[c].text, s->cells[c].length, error))
            return false;
    }
    sample->numbers += row->numbers;
    sample->words += row->words;
    return true;
}

/* Titles are single cells and come first, so a wider row counts double and a later one breaks a tie. */
static void find_width(struct sample *sample)
{
    int64_t best = 0;
    for (int64_t i = 0; i < sample->count; i++) {
        int64_t width = sample->rows[i].count, votes = 0;
        for (int64_t j = 0; j < sample->count; j++)
            votes += sample->rows[j].count == width;
        int64_t weight = votes * (width > 1 ? 2 : 1);
        if (weight > best || (weight == best && (sample->rows[i].numbers > 0 || width < sample->width))) {
            best = weight;
            sample->width = width;
            sample->votes = votes;
        }
    }
}

static bool sample_with(struct sample *sample, struct text_place from, char separator, struct error *error)
{
    *sample = (struct sample){.separator = separator};
    struct splitter s = {.next = from, .separator = separator};
    bool ok = true;
    for (int64_t seen = 0; ok && sample->count < SAMPLE_ROWS && (seen < MOST_PASSED || sample->count == 0); seen++) {
        if ((sample->count >= FEWEST_ROWS && s.next.at - from.at > SAMPLE_BYTES) || !splitter_next(&s, error))
            break;
        ok = splitter_used(&s) == 0 || add_row(sample, &s, error);
    }
    sample->cut_short = s.failed;
    splitter_free(&s);
    find_width(sample);
    return ok;
}

static bool is_regular(const struct sample *sample)
{
    return sample->votes == sample->count && !sample->cut_short;
}

/* Is `other`, whose separator is the less likely, still the better? */
static bool is_better(const struct sample *other, const struct sample *best)
{
    if (other->width < 2 || best->width < 2)
        return other->width >= 2;
    if (other->votes >= best->votes && other->numbers > best->numbers && other->words < best->words)
        return true;
    /* A wrong separator can have the more votes, as it makes rows of the lines in a quoted cell. */
    if (is_regular(best))
        return false;
    if (other->separator != ' ')
        return is_regular(other) || other->votes > best->votes;
    bool aligned_by_tabs = best->separator == '\t' && other->votes == other->count && other->votes > best->votes;
    return aligned_by_tabs || other->votes > 2 * best->votes;
}

bool sample_take(struct sample *sample, struct text_place from, char separator, struct error *error)
{
    if (!sample_with(sample, from, separator ? separator : '\t', error))
        return false;
    /* The spaces and commas of a lone column of embeddings separate no cells. */
    if (sample->width == 1 && sample->count > 0) {
        struct cell last = sample_cell(sample, sample->count - 1, 0);
        if (last.text[0] == '[' && last.text[last.length - 1] == ']' &&
            vector_cell_read(last.text, NULL, 0) != NOT_A_VECTOR)
            return true;
    }
    for (const char *next = separator ? "" : ";,| "; *next; next++) {
        struct sample other;
        bool ok = sample_with(&other, from, *next, error);
        if (ok && (is_better(&other, sample) || (*next == ',' && sample->width < 2))) {
            sample_free(sample);
            *sample = other;
        } else {
            sample_free(&other);
        }
        if (!ok)
            return false;
    }
    return true;
}

void sample_free(struct sample *sample)
{
    names_free(&sample->cells);
}
