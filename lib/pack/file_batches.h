/* A file as a series of smaller ones. Tables in text and .npy matrices are cut by rows; any other comes whole. */
#ifndef SEEP_PACK_FILE_BATCHES_H
#define SEEP_PACK_FILE_BATCHES_H

#include "array/npy.h"
#include "base/buffer.h"
#include "pack/source.h"

struct file_batches {
    const char *word, *name;
    enum { CUT_NOTHING, CUT_NPY, CUT_TEXT } cut;
    struct gzFile_s *file;
    struct buffer unread; /* taken from the file, from `used` on */
    int64_t used;
    bool is_drained, at_end;
    int64_t batches, done; /* rows of an array, or lines of a text */
    struct npy_header npy;
    struct buffer opening; /* of a text: its first lines */
    int64_t head_lines;    /* of those, how many go before each later batch; the caller sets it after the first */
    struct buffer batch_name;
};

/* `word` is as for source_open. It can be closed after a failure too. */
bool file_batches_open(struct file_batches *file, const char *word, struct error *error);
void file_batches_close(struct file_batches *file);

/* Until at_end: the next `rows` rows or so, as from source_open. The source must be freed even if this fails. */
bool file_batches_next(struct file_batches *file, int64_t rows, struct source *source, struct error *error);

#endif
