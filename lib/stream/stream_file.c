#include "stream/stream_file.h"

#include "stream/bundle.h"
#include "stream/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct reader *stream_file_reader(const struct stream_file *file, int64_t place, struct error *error)
{
    return reader_open_at(file->fd, place < 0 ? file->first : file->start[place], error);
}

/* Takes the reader, which may be NULL. */
static bool check_whole(struct reader *reader, struct writer *copy, struct error *error)
{
    struct bundle nothing;
    if (reader)
        reader->copy = copy;
    const bool ok = reader && bundle_read(&nothing, reader, (const char *[]){NULL}, error);
    reader_free(reader);
    return ok;
}

static bool copy_to_spool(struct stream_file *file, struct error *error)
{
    struct writer *spool = spool_open(error);
    if (!spool)
        return false;
    const bool ok = check_whole(reader_open(file->fd, NULL, 0, error), spool, error) && writer_check(spool, error);
    close(file->fd);
    file->fd = spool->fd;
    writer_free(spool);
    return ok;
}

static bool find_records(struct stream_file *file, struct error *error)
{
    struct reader *reader = stream_file_reader(file, -1, error);
    bool ok = reader && contents_read(reader, &file->contents, error);
    for (int64_t place = 0; ok && place < file->contents.count; place++) {
        file->start[place] = reader->offset + reader->member.size;
        reader_leap(reader, INT64_MAX);
        ok = reader_skip_record(reader, error);
    }
    uint32_t end[2] = {0};
    ok = ok && get_bytes(reader, end, sizeof end, error);
    file->digest = end[1];
    reader_free(reader);
    return ok;
}

bool stream_file_open(struct stream_file *file, const char *path, bool checks_all, struct error *error)
{
    const bool is_stdin = !path || strcmp(path, "-") == 0;
    *file = (struct stream_file){.fd = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC)};
    struct stat status;
    if (file->fd < 0 || fstat(file->fd, &status) != 0)
        return FAIL(error, "%s", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return copy_to_spool(file, error) && find_records(file, error);
    file->first = lseek(file->fd, 0, SEEK_CUR);
    return (!checks_all || check_whole(stream_file_reader(file, -1, error), NULL, error)) && find_records(file, error);
}

void stream_file_close(struct stream_file *file)
{
    if (file->fd >= 0)
        close(file->fd);
    file->fd = -1;
}

bool stream_file_load(const struct stream_file *file, int64_t place, void *value, struct error *error)
{
    struct reader *reader = stream_file_reader(file, place, error);
    const bool ok = reader && record_read(reader, &file->contents, place, value, error);
    reader_free(reader);
    return ok;
}
