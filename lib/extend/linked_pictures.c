#include "extend/linked_pictures.h"

#include "picture/picture_file.h"
#include "vision/replay.h"

#include <stdio.h>
#include <string.h>

static bool only_shrinks(const struct fit *fit)
{
    bool shrinks = false;
    for (int64_t k = 0; fit && k < fit->count; k++)
        if (strcmp(fit->steps[k].from, "image") == 0 && !(shrinks = vision_step_shrinks(&fit->steps[k])))
            break;
    return shrinks;
}

bool bundle_read_pictures(struct bundle *bundle, const struct fit *fit, struct error *error)
{
    struct error embedded;
    struct names *files = bundle_get(bundle, "image", &names_record, &embedded);
    if (!files)
        return true;
    struct images *pictures = record_create(&images_record, error);
    if (!pictures || !picture_files_load(files, 0, files->count, only_shrinks(fit), pictures, error)) {
        record_destroy(&images_record, pictures);
        return false;
    }
    /* In its place, since adding a record would drop those that were made from it. */
    const int64_t place = contents_find(&bundle->contents, "image");
    record_destroy(&names_record, files);
    bundle->values[place] = pictures;
    snprintf(bundle->contents.entries[place].type, NAME_SIZE, "%s", images_record.name);
    return true;
}
