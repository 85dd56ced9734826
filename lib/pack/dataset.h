/* From a user's files to the records of a stream: all that `pack` does. seep-formats(5) gives the rules. */
#ifndef SEEP_PACK_DATASET_H
#define SEEP_PACK_DATASET_H

#include "matrix/fit.h"
#include "matrix/graph.h"
#include "matrix/labels.h"
#include "pack/source.h"
#include "table/table.h"

/* Whether a stream holds its tables. With KEEP_PIPED, a large one is left in its file if it has one. */
enum keep_rows { KEEP_AUTO = -1, KEEP_ALWAYS, KEEP_PIPED, KEEP_NEVER };

/* As seep-pack(1) describes them. */
struct pack_options {
    struct names labels, truth; /* files */
    const char *ids, *graph, *like;
    const struct fit *like_fit; /* if set, it stands in for that of `like` */
    bool ignores_index;         /* as an earlier batch did, where it only counted the rows */
    const char *label_column, *id_column;
    struct names ignore, categorical, numeric, text_columns, unlabelled, classes;
    int64_t first_id; /* -1 unless it was given */
    int64_t embed;    /* likewise */
    const char *encoding, *resize;
    enum header header;
    enum keep_rows keep_rows;
    int decimal_mark, date_order; /* the place of the option's word, or -1 */
    bool transpose, lines, folder_labels, skip_bad, only_given, keep_inferred;
    bool add, add_labels, clear_skips, ignore_case, exact_ids;
};

static inline struct pack_options pack_defaults(void)
{
    return (struct pack_options){
        .first_id = -1, .decimal_mark = -1, .date_order = -1, .embed = -1, .keep_rows = KEEP_AUTO};
}

/* Start from {0}. What the files did not give stays empty. */
struct dataset {
    int64_t rows;
    struct matrix x;
    struct images images;
    struct names files, skipped;                 /* see picture/picture_file.h; the ids of the files left out */
    int64_t *sound_rows;                         /* the row of each file, until those are dropped */
    struct names text;                           /* a text for each row */
    struct names source, source_rows, documents; /* see table/table_note.h */
    struct names ids, columns;
    struct fit fit;
    struct graph w;
    struct labels y, truth, asked;
    struct names own_labels; /* a text for each row, from the feature files themselves */
    struct names other_ids;  /* left-out columns that a label file may go by */
    bool index_from_zero;    /* the table came with one, so a label file may go by it */
    bool has_header;         /* of the first table */
    int64_t first_line;      /* of its rows, or 0 without a table */
    int64_t unseen_cells;    /* of categories that --like did not have */
};

/* Stack the features of these files. The first is open; the rest are named by words, which ends with NULL. */
bool dataset_read_features(struct dataset *data, struct source *first, char *const *words,
                           const struct pack_options *how, struct error *error);

void dataset_free(struct dataset *data);

#endif
