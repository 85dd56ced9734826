/* NumPy's .npz: a zip archive of .npy files. */
#include "array/array_formats.h"
#include "array/npy.h"
#include "array/scipy_sparse.h"
#include "base/memory.h"

#include <string.h>
#include <zip.h>

struct npz {
    zip_t *zip;
    int64_t file_size;
};

/* Read up to `size` bytes of a member. libzip tests the checksum if that reaches its end. */
static bool read_start(zip_t *zip, int64_t place, char *bytes, int64_t size, int64_t *got, struct error *error)
{
    zip_file_t *file = zip_fopen_index(zip, (zip_uint64_t)place, 0);
    if (!file)
        return FAIL(error, "the zip archive cannot be read: %s", zip_strerror(zip));
    zip_int64_t part;
    for (*got = 0; (part = zip_fread(file, bytes + *got, (zip_uint64_t)(size - *got))) > 0;)
        *got += part;
    if (part < 0)
        error_set(error, "the zip archive is corrupt: %s", zip_file_strerror(file));
    zip_fclose(file);
    return part == 0;
}

static bool npz_load(const struct archive *archive, const struct archive_entry *member, struct stored_array *out,
                     struct error *error)
{
    if (member->is_sparse)
        return scipy_sparse_load(archive, member, out, error);
    const struct npz *npz = archive->reader;
    zip_stat_t entry;
    if (zip_stat_index(npz->zip, (zip_uint64_t)member->place, 0, &entry) != 0 || entry.size >= INT64_MAX)
        return FAIL(error, "the zip archive is corrupt");
    int64_t size = (int64_t)entry.size, got;
    char *block = NULL;
    bool ok = input_may_inflate("the array", npz->file_size, size, error) && ALLOCATE(block, size + 1, error) &&
              read_start(npz->zip, member->place, block, size + 1, &got, error) &&
              (got == size || FAIL(error, "the zip archive is corrupt: a member is not of its stated size")) &&
              npy_load(&block, size, out, error);
    free(block);
    return ok;
}

static bool list_members(zip_t *zip, struct archive *archive, struct error *error)
{
    for (int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        const char *name = zip_get_name(zip, (zip_uint64_t)i, 0);
        int64_t length = name ? (int64_t)strlen(name) - 4 : -1, got;
        if (length < 0 || strcmp(name + length, ".npy") != 0)
            continue;
        char start[2048];
        struct npy_header header;
        if (!read_start(zip, i, start, sizeof start, &got, error) || !npy_read_header(start, got, &header, error))
            return FAIL_IN(error, "%s", name);
        struct archive_entry member = {.shape = header.shape,
                                       .is_text = header.type == 'U' || header.type == 'S',
                                       .obstacle = header.obstacle,
                                       .place = i};
        if (!archive_add(archive, name, length, member, error))
            return false;
    }
    if (archive->count == 0)
        return FAIL(
            error, "this zip archive holds no NumPy arrays; unzip it first or, if it is a spreadsheet, save it as CSV");
    return scipy_sparse_list(archive, error);
}

static bool npz_recognise(const struct input *in)
{
    return input_starts_with(in, "PK\3\4", 4) || input_starts_with(in, "PK\5\6", 4);
}

static bool npz_read(struct input *in, const struct array_request *request, struct array *out, struct error *error)
{
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source = zip_source_buffer_create(in->bytes, (zip_uint64_t)in->size, 0, &cause);
    struct npz npz = {source ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL, in->size};
    if (!npz.zip)
        error_set(error, "the zip archive is cut short or corrupt: %s", zip_error_strerror(&cause));
    zip_error_fini(&cause);
    if (!npz.zip) {
        zip_source_free(source);
        return false;
    }
    struct archive archive = {.reader = &npz, .load = npz_load};
    bool ok = list_members(npz.zip, &archive, error) && archive_read(&archive, in->name, request, out, error);
    free(archive.members);
    zip_discard(npz.zip);
    return ok;
}

const struct array_format npz_format = {.recognise = npz_recognise, .read = npz_read, .has_names = true};
