/* Decoding the files that a folder lists. */
#include "base/memory.h"
#include "base/report.h"
#include "picture/folder.h"
#include "picture/picture_file.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

struct loaded_file {
    struct picture picture; /* at its full shape, but without values if those were not kept */
    uint32_t checksum;
    int64_t bytes;
    char *path;  /* absolute */
    char *fault; /* why it cannot be read */
    bool is_sound;
};

struct loader {
    const struct folder_options *how;
    struct loaded_file *files;
    int64_t room;          /* for pixels, in bytes */
    _Atomic int64_t bytes; /* of the pixels so far */
    _Atomic bool embeds;   /* no picture has been too large yet */
};

static int64_t picture_bytes(const struct picture *picture)
{
    return image_size(picture->shape) * element_size(picture->type);
}

/* A picture that will stay in its file is decoded only to check it, for which the smallest scale will do. */
static bool decode(struct loader *loader, const struct input *in, struct picture *out, struct error *error)
{
    const struct picture_size resize = loader->how->resize;
    struct decoding d = {.whole_up_to = loader->embeds ? loader->how->embed : 0, .least = {1, 1}};
    const bool ok = resize.width ? picture_decode_at(in, resize, &d, error) : picture_decode(in, &d, error);
    *out = d.picture;
    if (ok && !resize.width)
        out->shape = (struct image_shape){(int32_t)d.full.height, (int32_t)d.full.width, out->shape.channels};
    const int64_t bytes = ok ? picture_bytes(out) : 0;
    if (bytes > loader->how->embed || atomic_fetch_add(&loader->bytes, bytes) + bytes > loader->room)
        loader->embeds = false;
    if (!ok || !loader->embeds) {
        free(out->values);
        out->values = NULL;
    }
    return ok;
}

static void load_file(struct loader *loader, const char *path, struct loaded_file *file)
{
    struct error error;
    struct input in = {0};
    file->is_sound =
        (!folder_is_camera_raw(path) || FAIL(&error, "%s: a camera's raw file; export it as JPEG", path)) &&
        input_read(path, &in, &error) && (decode(loader, &in, &file->picture, &error) || FAIL_IN(&error, "%s", path)) &&
        ((file->path = realpath(path, NULL)) || FAIL(&error, "%s: %s", path, strerror(errno)));
    file->bytes = in.size;
    if (file->is_sound)
        file->checksum = picture_checksum(&in);
    else
        file->fault = strdup(error.text);
    input_free(&in);
}

static void load_files(struct loader *loader, const struct names *paths)
{
    struct progress progress;
    progress_start(&progress, "reading images", paths->count);
#pragma omp parallel for schedule(dynamic)
    for (int64_t i = 0; i < paths->count; i++) {
        load_file(loader, names_at(paths, i), &loader->files[i]);
        progress_add(&progress, 1);
    }
    progress_end(&progress);
}

static bool report_faults(const struct loader *loader, struct folder *folder, struct error *error)
{
    const int64_t count = folder->paths.count;
    int64_t sound = 0;
    for (int64_t i = 0; i < count; i++)
        if (loader->files[i].is_sound)
            folder->sound[sound++] = i;
        else
            notice("%s", loader->files[i].fault ? loader->files[i].fault : "out of memory");
    return folder_judge_faults(count, sound, "picture", loader->how->skips_bad, error);
}

/* Grey goes to every channel if any picture has colour, and 8 bits stretch to 16 if any has those. */
static struct picture_file common_form(const struct loader *loader, int64_t count)
{
    if (loader->how->like)
        return *loader->how->like;
    struct picture_file form = {.shape.channels = 1, .type = ELEMENT_U8};
    for (const struct loaded_file *file = loader->files; file < loader->files + count; file++) {
        if (file->is_sound && file->picture.shape.channels > 1)
            form.shape.channels = 3;
        if (file->is_sound && file->picture.type == ELEMENT_U16)
            form.type = ELEMENT_U16;
    }
    return form;
}

static bool add_row(struct loaded_file *file, struct picture_file form, bool embeds, struct folder *folder,
                    struct error *error)
{
    form.checksum = file->checksum;
    form.bytes = file->bytes;
    form.path = file->path;
    form.shape.width = file->picture.shape.width;
    form.shape.height = file->picture.shape.height;
    if (!picture_files_add(&folder->files, &form, error) || (embeds && !images_add(&folder->images, form.shape, error)))
        return false;
    if (embeds) {
        const struct picture place = images_view(&folder->images, folder->images.count - 1);
        picture_convert(&file->picture, &place);
    }
    free(file->picture.values);
    file->picture.values = NULL;
    return true;
}

static bool gather(const struct loader *loader, struct folder *folder, struct error *error)
{
    const struct picture_file form = common_form(loader, folder->paths.count);
    folder->images.type = form.type;
    for (int64_t i = 0; i < folder->paths.count; i++)
        if (loader->files[i].is_sound && !add_row(&loader->files[i], form, loader->embeds, folder, error))
            return false;
    if (!loader->embeds)
        verbose("the pixels stay in their files, which later commands read again");
    return true;
}

bool folder_load(struct folder *folder, const struct folder_options *how, struct error *error)
{
    const int64_t count = folder->paths.count;
    struct loader loader = {.how = how, .room = memory_limit() / 4, .embeds = true};
    if (!ALLOCATE(folder->sound, count, error) || !ALLOCATE(loader.files, count, error))
        return false;
    load_files(&loader, &folder->paths);
    const bool ok = report_faults(&loader, folder, error) && gather(&loader, folder, error);
    for (int64_t i = 0; i < count; i++) {
        free(loader.files[i].picture.values);
        free(loader.files[i].path);
        free(loader.files[i].fault);
    }
    free(loader.files);
    return ok;
}
