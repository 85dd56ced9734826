/* The record `source`: the tables that a stream was packed from, or where they are. seep-stream(5) gives the layout. */
#ifndef SEEP_TABLE_TABLE_NOTE_H
#define SEEP_TABLE_TABLE_NOTE_H

#include "table/table.h"

#define SOURCE_RECORD "source"
#define SOURCE_ROW_RECORD "source-row"   /* each row's number in those tables, once some have been cut */
#define SOURCE_FILE_RECORD "source-file" /* the absolute path of each row that is a document in a folder */

/* More text than this is left in its files, since every filter would have to pass it on. */
enum { HELD_TABLE_BYTES = 8 << 20 };

enum { NOTE_ARFF = 1, NOTE_CONVERTED = 2, NOTE_TRANSPOSED = 4, NOTE_BYTE_ORDER_MARK = 8 };

/* What the caller knows of a table's origin. */
struct table_origin {
    const char *path;              /* absolute if the text is left there; otherwise only a name for messages */
    const char *member, *encoding; /* "" for none */
    int64_t flags;
    int64_t id_column, label_column; /* or -1 */
};

/* It borrows from the record. */
struct table_note {
    struct table_origin origin;
    int64_t rows, bytes, checksum;                                 /* of the decoded text */
    int64_t separator, width, least, body, empty_rows_end, totals; /* the last three are offsets, or -1 */
    int64_t names, pieces;                                         /* texts of the record: the header, the held text */
    int64_t first_name;
};

/* Note a table whose rows have been counted. Linear. */
bool table_note_add(struct names *record, const struct table *t, const struct table_origin *origin, bool holds_text,
                    struct error *error);

/* Parse the note at *place, and move to the next. Fails if it is corrupt. */
bool table_note_read(const struct names *record, int64_t *place, struct table_note *note, struct error *error);

/* The text of a note that has pieces. */
bool table_note_text(const struct names *record, const struct table_note *note, struct input *in, struct error *error);

bool table_note_matches(const struct table_note *note, const struct input *in);

/* Open a matching text as pack did, without guessing again. The table must be freed even if this fails. */
bool table_note_open(const struct names *record, const struct table_note *note, const struct input *in, struct table *t,
                     struct error *error);

#endif
