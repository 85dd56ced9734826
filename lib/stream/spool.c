#include "stream/spool.h"

#include "base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct writer *spool_open(struct error *error)
{
    const char *folder = getenv("TMPDIR");
    struct buffer path = {0};
    buffer_print(&path, "%s/seep.XXXXXX", folder && *folder ? folder : "/tmp");
    int fd = path.failed ? -1 : mkostemp(path.bytes, O_CLOEXEC);
    if (fd < 0)
        error_set(error, "cannot make the temporary file %s: %s", buffer_text(&path), strerror(errno));
    else
        unlink(path.bytes);
    buffer_free(&path);
    struct writer *spool = fd < 0 ? NULL : writer_open(fd, COMPRESS_NEVER, error);
    if (spool)
        spool->name = "a temporary file in TMPDIR";
    return spool;
}

void spool_close(struct writer *spool)
{
    if (spool)
        close(spool->fd);
    writer_free(spool);
}
