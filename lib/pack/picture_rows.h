/* The rows of a data set from folders of pictures. */
#ifndef SEEP_PACK_PICTURE_ROWS_H
#define SEEP_PACK_PICTURE_ROWS_H

#include "pack/dataset.h"
#include "picture/picture_file.h"

/*
 * The most bytes of a picture whose pixels go in the stream: by default, which takes in 640 x 480 in colour and no
 * large picture, so that linking changes no result; and for label, whose saved runs are to be small.
 */
enum { EMBEDDED_BYTES = LARGE_PICTURE, EMBEDDED_BYTES_IN_A_RUN = 4096 };

/*
 * A row and an id for every file that is listed, even one that --skip-bad will leave out, so that labels, ids and edges
 * that go by position find their rows. `like` is the record `file` of --like, or NULL.
 */
bool picture_rows_read(struct dataset *data, const struct source *sources, int64_t count,
                       const struct pack_options *how, struct picture_size resize, const struct names *like,
                       struct error *error);

/* Once those are attached, remove the rows of the files that could not be read, and note their ids in `skipped`. */
bool picture_rows_drop_bad(struct dataset *data, struct error *error);

#endif
