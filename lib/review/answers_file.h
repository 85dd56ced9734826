/* The answers file on disk: locked, only ever added to, and synced before an addition counts. */
#ifndef SEEP_REVIEW_ANSWERS_FILE_H
#define SEEP_REVIEW_ANSWERS_FILE_H

#include "base/buffer.h"
#include "text/splitter.h"

#include <sys/stat.h>

enum { AT_ID, AT_LABEL, AT_ASKED, ANSWER_CELLS };

struct answers_file {
    const char *path; /* borrowed */
    int fd;
    struct stat status; /* after the last write */
    struct buffer text; /* all that it holds */
    char separator;
    struct text_place body; /* valid until the first addition */
};

/*
 * Create it, or read it and drop a last line that was cut short. Fails, changing nothing, if it is some other kind of
 * file or another process has it. It must be closed even then.
 */
bool answers_file_open(struct answers_file *file, const char *path, struct error *error);

/* Has another program edited or replaced it? Fails if it is gone. */
bool answers_file_check(const struct answers_file *file, bool *has_changed, struct error *error);

/* All of these lines reach the disk, or none. */
bool answers_file_append(struct answers_file *file, const char *lines, int64_t size, struct error *error);

void answers_file_close(struct answers_file *file);

#endif
