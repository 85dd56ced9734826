#include "pack/source.h"

#include "array/array_file.h"
#include "import/foreign.h"
#include "import/json.h"
#include "import/xlsx.h"
#include "picture/folder.h"
#include "singlecell/assay_file.h"
#include "singlecell/tenx.h"
#include "stream/member.h"
#include "text/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file whose own name has a colon comes first. */
static void split_member(struct source *source)
{
    char *colon = strrchr(source->path, ':');
    if (!colon || access(source->path, F_OK) == 0)
        return;
    *colon = '\0';
    if (strcmp(source->path, "-") == 0 || access(source->path, F_OK) == 0)
        source->member = colon + 1;
    else
        *colon = ':';
}

bool source_open(const char *word, struct source *source, struct error *error)
{
    *source = (struct source){.path = strdup(word), .fd = -1};
    if (!source->path)
        return FAIL(error, "out of memory");
    split_member(source);
    source->in.name = source->path;
    if (tenx_is_folder(source->path))
        source->kind = SOURCE_CELLS;
    else if (folder_recognise(source->path))
        source->kind = SOURCE_IMAGES;
    else if (!input_begin(source->path, &source->in, &source->fd, error))
        return false;
    else if (source->in.size > 0 && stream_recognise(source->in.bytes, source->in.size))
        source->kind = SOURCE_STREAM;
    return true;
}

static void close_file(struct source *source)
{
    if (source->path && source->fd >= 0)
        close(source->fd);
    source->fd = -1;
}

/* libhdf5 reads what it needs of a file, which may be far larger than that. */
static bool stays_on_disk(const struct source *source)
{
    struct stat status;
    return assay_recognise(&source->in) && source->in.path && fstat(source->fd, &status) == 0 &&
           S_ISREG(status.st_mode);
}

static bool load_text(struct source *source, const char *encoding, struct error *error)
{
    struct input *in = &source->in;
    if (source->member)
        return FAIL(error, "%s holds no named arrays, so ':%s' chooses nothing", in->name, source->member);
    return text_decode(in, encoding, error) &&
           (!json_recognise(in->bytes) || json_convert(in, source->is_annotation, error));
}

bool source_load(struct source *source, const char *encoding, struct error *error)
{
    if (source->kind == SOURCE_STREAM)
        return FAIL(error,
                    "%s is a stream, which can only be the sole FILE; --add puts new rows into it, and unpack writes "
                    "its records as files",
                    source->in.name);
    if (source->kind != SOURCE_UNREAD)
        return true;
    bool ok = stays_on_disk(source) || input_finish(&source->in, source->fd, error);
    close_file(source);
    if (!ok)
        return false;
    if (assay_recognise(&source->in)) {
        source->kind = SOURCE_CELLS;
        return true;
    }
    source->kind = SOURCE_TEXT;
    if (!foreign_refuse(&source->in, error))
        return false;
    if (xlsx_recognise(&source->in))
        return xlsx_convert(&source->in, source->member, error);
    if (array_recognise(&source->in))
        source->kind = SOURCE_ARRAY;
    return source->kind == SOURCE_ARRAY || load_text(source, encoding, error);
}

/* As labels, ids or a graph: a column of obs is a table, and obsp holds arrays. */
static bool open_annotation(struct source *source, struct error *error)
{
    const char *member = source->member && assay_recognise(&source->in) ? source->member : "";
    source->kind = strncmp(member, "obsp/", 5) == 0 ? SOURCE_ARRAY : SOURCE_TEXT;
    if (strncmp(member, "obs/", 4) == 0)
        return assay_obs_as_table(&source->in, member + 4, error);
    return source->kind == SOURCE_ARRAY ||
           FAIL(error,
                "%s: of HDF5 and 10x files, only FILE.h5ad:obs/NAME gives labels, and FILE.h5ad:obsp/NAME a graph",
                source->in.name);
}

bool source_read(const char *word, const char *encoding, struct source *source, struct error *error)
{
    bool ok = source_open(word, source, error);
    source->is_annotation = true;
    return ok && source_load(source, encoding, error) &&
           (source->kind != SOURCE_CELLS || open_annotation(source, error)) &&
           (source->kind != SOURCE_IMAGES || FAIL(error, "%s is a folder or an image, not a table or an array", word));
}

bool source_array(struct source *source, enum array_role role, bool transpose, struct array *out, struct error *error)
{
    struct array_request request = {.role = role, .name = source->member, .transpose = transpose};
    bool ok = (assay_recognise(&source->in) ? assay_read_graph : array_read)(&source->in, &request, out, error);
    input_free(&source->in);
    return ok;
}

void source_free(struct source *source)
{
    close_file(source);
    input_free(&source->in);
    free(source->path);
    *source = (struct source){0};
}
