#include "review/scratch.h"

#include "stream/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PIECE = 1 << 16 };

bool write_whole(int fd, const char *bytes, int64_t size)
{
    for (ssize_t wrote; size > 0; bytes += wrote, size -= wrote)
        if ((wrote = write(fd, bytes, (size_t)size)) < 0)
            return false;
    return true;
}

bool read_whole(int fd, struct buffer *bytes, struct error *error)
{
    char piece[PIECE];
    ssize_t got;
    for (off_t at = 0; (got = pread(fd, piece, sizeof piece, at)) > 0; at += got)
        buffer_add(bytes, piece, got);
    return got == 0 ? buffer_check(bytes, error) : FAIL(error, "%s", strerror(errno));
}

int scratch_share(int fd, struct error *error)
{
    const int copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        error_set(error, "cannot open a temporary file: %s", strerror(errno));
    return copy;
}

int scratch_open(struct error *error)
{
    struct writer *spool = spool_open(error);
    const int fd = spool ? scratch_share(spool->fd, error) : -1;
    spool_close(spool);
    return fd;
}

static bool add(int fd, const char *bytes, int64_t size, struct error *error)
{
    return write_whole(fd, bytes, size) ||
           FAIL(error, "cannot write a temporary file: %s; TMPDIR says where they go", strerror(errno));
}

int scratch_holding(const struct buffer *bytes, struct error *error)
{
    const int fd = scratch_open(error);
    if (fd < 0 || add(fd, bytes->bytes, bytes->size, error))
        return fd;
    close(fd);
    return -1;
}

int scratch_copy_of(const char *path, struct error *error)
{
    char piece[PIECE];
    const int from = open(strcmp(path, "-") == 0 ? "/dev/stdin" : path, O_RDONLY | O_CLOEXEC);
    bool ok = from >= 0 || FAIL(error, "%s: %s", path, strerror(errno));
    const int fd = ok ? scratch_open(error) : -1;
    for (ssize_t got; fd >= 0 && ok && (got = read(from, piece, sizeof piece)) != 0;)
        ok = got > 0 ? add(fd, piece, got, error) : FAIL(error, "%s: %s", path, strerror(errno));
    scratch_close(from);
    if (!ok)
        scratch_close(fd);
    return ok ? fd : -1;
}

void scratch_close(int fd)
{
    if (fd >= 0)
        close(fd);
}

struct scratch_name scratch_name(int fd)
{
    struct scratch_name name;
    snprintf(name.text, sizeof name.text, "/proc/self/fd/%d", fd);
    return name;
}
