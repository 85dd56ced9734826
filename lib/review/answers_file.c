#include "review/answers_file.h"

#include "base/report.h"
#include "cli/output.h"
#include "review/scratch.h"
#include "text/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define HEADER "id,label,asked\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

bool answers_file_append(struct answers_file *file, const char *lines, int64_t size, struct error *error)
{
    const int64_t before = file->text.size;
    buffer_add(&file->text, lines, size);
    if (!buffer_check(&file->text, error))
        return false;
    bool ok = write_whole(file->fd, lines, size) && fsync(file->fd) == 0;
    if (!ok) {
        error_set(error, "cannot write %s: %s", file->path, strerror(errno));
        buffer_truncate(&file->text, before);
        /* If this fails too the size is not ours, and the file is read and mended before the next answer. */
        if (ftruncate(file->fd, before) != 0)
            return false;
    }
    fstat(file->fd, &file->status);
    return ok;
}

/* A spreadsheet may have saved it with another separator. */
static bool read_header(struct answers_file *file, struct error *error)
{
    const char *text = buffer_text(&file->text);
    text += strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    for (const char *separator = ",;\t"; *separator && !file->separator; separator++) {
        struct splitter s = {.next = {text, 1}, .separator = *separator};
        if (splitter_next(&s, error) && s.count == ANSWER_CELLS && cell_is_among(s.cells[AT_ID], "id|") &&
            cell_is_among(s.cells[AT_LABEL], "label|") && cell_is_among(s.cells[AT_ASKED], "asked|")) {
            file->separator = *separator;
            file->body = s.next;
        }
        splitter_free(&s);
    }
    return file->separator || FAIL(error,
                                   "%s does not begin with id,label,asked, so it is no answers file; name a new file, "
                                   "and put other labels into the run with `seep label --labels`",
                                   file->path);
}

/* An editor may leave off the last line's end. If its last cell is whole, so is its label. */
static bool is_whole(const struct answers_file *file, const char *line)
{
    struct error ignored;
    struct splitter s = {.next = {line, 1}, .separator = file->separator};
    const bool ok = splitter_next(&s, &ignored) && s.count == ANSWER_CELLS &&
                    (s.cells[AT_ASKED].length == 0 || cell_is_among(s.cells[AT_ASKED], "picked|random|skipped|asked|"));
    splitter_free(&s);
    return ok;
}

static bool mend_last_line(struct answers_file *file, struct error *error)
{
    const char *text = buffer_text(&file->text);
    int64_t start = file->text.size;
    while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r')
        start--;
    if (start == file->text.size)
        return true;
    if (start == 0 || is_whole(file, text + start)) {
        /* A power cut may leave zeros after it. */
        buffer_truncate(&file->text, start + (int64_t)strlen(text + start));
    } else {
        notice("%s: dropped the unfinished last line '%s'", file->path, shown(text + start).text);
        buffer_truncate(&file->text, start);
    }
    if (ftruncate(file->fd, file->text.size) != 0)
        return FAIL(error, "cannot write %s: %s", file->path, strerror(errno));
    return answers_file_append(file, "\n", file->text.size > start, error);
}

static bool begin(struct answers_file *file, struct error *error)
{
    char path[PATH_MAX];
    if (!answers_file_append(file, &HEADER[file->text.size], (int64_t)strlen(HEADER) - file->text.size, error))
        return false;
    if (realpath(file->path, path))
        sync_folder(path);
    return true;
}

bool answers_file_open(struct answers_file *file, const char *path, struct error *error)
{
    *file = (struct answers_file){.path = path, .fd = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666)};
    if (file->fd < 0 || fstat(file->fd, &file->status) != 0)
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    if (!S_ISREG(file->status.st_mode))
        return FAIL(error, "%s cannot keep the answers, since it is not a plain file", path);
    /* Some network file systems have no locks. There answers_file_check still sees the other's lines. */
    if (flock(file->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return FAIL(error, "another seep review is writing %s; use its page, stop it, or name another file", path);
    if (!read_whole(file->fd, &file->text, error))
        return FAIL_IN(error, "%s", path);
    const bool is_new = file->text.size < (int64_t)strlen(HEADER) &&
                        memcmp(buffer_text(&file->text), HEADER, (size_t)file->text.size) == 0;
    if ((is_new && !begin(file, error)) || !read_header(file, error) || !mend_last_line(file, error))
        return false;
    const char *text = buffer_text(&file->text);
    file->separator = 0; /* the text may have moved */
    return read_header(file, error) && (((int64_t)strlen(text) == file->text.size && text_is_utf8(text)) ||
                                        FAIL(error, "%s is not UTF-8 text; save it as that", path));
}

bool answers_file_check(const struct answers_file *file, bool *has_changed, struct error *error)
{
    struct stat now;
    if (stat(file->path, &now) != 0)
        return FAIL(error, "%s: %s; put the file back", file->path, strerror(errno));
    *has_changed = file->fd < 0 || now.st_dev != file->status.st_dev || now.st_ino != file->status.st_ino ||
                   now.st_size != file->text.size || now.st_mtim.tv_sec != file->status.st_mtim.tv_sec ||
                   now.st_mtim.tv_nsec != file->status.st_mtim.tv_nsec;
    return true;
}

void answers_file_close(struct answers_file *file)
{
    if (file->path && file->fd >= 0) {
        /* A child that has not yet started its command shares the lock. */
        flock(file->fd, LOCK_UN);
        close(file->fd);
    }
    file->fd = -1;
    buffer_free(&file->text);
}
