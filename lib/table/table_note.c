#include "table/table_note.h"

#include "base/numbers.h"
#include "matrix/limits.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* A note begins with its numbers, the path, the member and the encoding. */
enum { OPENING_TEXTS = 4 };

#define AT(field) offsetof(struct table_note, field)
static const size_t number_places[] = {
    AT(rows),
    AT(bytes),
    AT(checksum),
    AT(separator),
    AT(width),
    AT(least),
    AT(body),
    AT(empty_rows_end),
    AT(totals),
    AT(names),
    AT(pieces),
    AT(origin.flags),
    AT(origin.id_column),
    AT(origin.label_column),
};

static int64_t *number_at(struct table_note *note, int k)
{
    return (int64_t *)((char *)note + number_places[k]);
}

static int64_t checksum(const char *text, int64_t size)
{
    return (int64_t)crc32_z(0, (const Bytef *)text, (z_size_t)size);
}

static int64_t offset_in(const struct table *t, const char *place)
{
    return place ? place - t->start : -1;
}

bool table_note_add(struct names *record, const struct table *t, const struct table_origin *origin, bool holds_text,
                    struct error *error)
{
    const int64_t bytes = t->end - t->start;
    struct table_note note = {.origin = *origin,
                              .rows = t->rows,
                              .bytes = bytes,
                              .checksum = checksum(t->start, bytes),
                              .separator = t->splitter.separator,
                              .width = t->width,
                              .least = t->least,
                              .body = offset_in(t, t->body.at),
                              .empty_rows_end = offset_in(t, t->empty_rows_end),
                              .totals = offset_in(t, t->totals),
                              .names = t->header.count,
                              .pieces = holds_text ? (bytes + MOST_TEXT - 1) / MOST_TEXT : 0};
    note.origin.flags |= (t->is_arff ? NOTE_ARFF : 0) | (t->conversion.unit ? NOTE_CONVERTED : 0);
    struct buffer numbers = {0};
    for (int k = 0; k < COUNT_OF(number_places); k++)
        buffer_print(&numbers, "%s%" PRId64, k ? " " : "", *number_at(&note, k));
    bool ok = buffer_check(&numbers, error) && names_add(record, buffer_text(&numbers), error) &&
              names_add(record, origin->path, error) && names_add(record, origin->member, error) &&
              names_add(record, origin->encoding, error);
    buffer_free(&numbers);
    for (int64_t c = 0; ok && c < note.names; c++)
        ok = names_add(record, names_at(&t->header, c), error);
    for (int64_t k = 0; ok && k < note.pieces; k++)
        ok = names_add_bytes(record, t->start + k * MOST_TEXT, min64(MOST_TEXT, bytes - k * MOST_TEXT), error);
    return ok;
}

static bool is_sound(const struct table_note *note, int64_t texts_left)
{
    return note->rows > 0 && note->rows <= min64(note->bytes, MOST_ROWS) && note->separator > 0 &&
           note->separator < 0x80 && note->least > 0 && note->least <= note->width && note->width <= MOST_CELLS &&
           note->least >= note->width - 1 && note->body >= 0 &&
           max64(note->body, max64(note->empty_rows_end, note->totals)) <= note->bytes &&
           (note->names == 0 || note->names == note->width) && note->pieces >= 0 &&
           note->pieces <= texts_left - note->names;
}

bool table_note_read(const struct names *record, int64_t *place, struct table_note *note, struct error *error)
{
    *note = (struct table_note){.first_name = *place + OPENING_TEXTS};
    bool ok = note->first_name <= record->count;
    const char *at = ok ? names_at(record, *place) : "";
    for (int k = 0; ok && k < COUNT_OF(number_places); k++) {
        char *end;
        *number_at(note, k) = strtoll(at, &end, 10);
        ok = end > at && *number_at(note, k) >= -1;
        at = end;
    }
    if (!ok || !is_sound(note, record->count - note->first_name))
        return FAIL(error, "the stream's note of its table is corrupt");
    note->origin.path = names_at(record, *place + 1);
    note->origin.member = names_at(record, *place + 2);
    note->origin.encoding = names_at(record, *place + 3);
    *place = note->first_name + note->names + note->pieces;
    return true;
}

bool table_note_text(const struct names *record, const struct table_note *note, struct input *in, struct error *error)
{
    struct buffer text = {0};
    for (int64_t k = 0; k < note->pieces; k++) {
        const char *piece = names_at(record, note->first_name + note->names + k);
        buffer_add(&text, piece, (int64_t)strlen(piece));
    }
    *in = (struct input){.name = note->origin.path, .bytes = text.bytes, .size = text.size};
    return buffer_check(&text, error) &&
           (table_note_matches(note, in) || FAIL(error, "the stream's copy of its table is corrupt"));
}

bool table_note_matches(const struct table_note *note, const struct input *in)
{
    return in->size == note->bytes && checksum(in->bytes, in->size) == note->checksum;
}

bool table_note_open(const struct names *record, const struct table_note *note, const struct input *in, struct table *t,
                     struct error *error)
{
    if (note->origin.flags & NOTE_ARFF)
        return table_open(t, in, HEADER_GUESS, NULL, error);
    *t = (struct table){.name = in->name,
                        .width = note->width,
                        .least = note->least,
                        .start = in->bytes,
                        .body = {in->bytes + note->body, 1},
                        .end = in->bytes + in->size,
                        .splitter.separator = (char)note->separator,
                        .empty_rows_end = note->empty_rows_end < 0 ? NULL : in->bytes + note->empty_rows_end,
                        .totals = note->totals < 0 ? NULL : in->bytes + note->totals};
    table_rewind(t);
    for (int64_t c = 0; c < note->names; c++)
        if (!names_add(&t->header, names_at(record, note->first_name + c), error))
            return false;
    return true;
}
