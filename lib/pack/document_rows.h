/* Rows that are documents: the lines of a file, or the .txt files of a folder. Both fill in the text and the fit. */
#ifndef SEEP_PACK_DOCUMENT_ROWS_H
#define SEEP_PACK_DOCUMENT_ROWS_H

#include "pack/dataset.h"

/* `like` is the step of columns under --like, or else NULL. */
struct document_sources {
    const struct source *at;
    int64_t count;
    const struct pack_options *how;
    const struct fit_step *like;
};

/* Whether loaded text files hold a document a line, and not a table. The longest of them decides. */
bool documents_are_lines(const struct document_sources *from);
bool document_lines_read(struct dataset *data, const struct document_sources *from, struct error *error);

/* Whether the sources are folders of documents, or such files under --folder-labels. */
bool documents_are_files(const struct document_sources *from);
bool document_files_read(struct dataset *data, const struct document_sources *from, struct error *error);

#endif
