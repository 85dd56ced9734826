#include "review/assets.h"

#include "base/numbers.h"
#include "cli/location.h"
#include "review/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>

static const char *media_type(const char *name)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const char *ending = strrchr(name, '.');
    for (int i = 0; ending && name[0] != '.' && i < COUNT_OF(types); i++)
        if (strcmp(ending, types[i][0]) == 0)
            return types[i][1];
    return NULL;
}

static bool load_one(struct assets *assets, DIR *folder, const char *name, struct error *error)
{
    struct buffer text = {0};
    const int fd = openat(dirfd(folder), name, O_RDONLY | O_CLOEXEC);
    const bool ok = (fd >= 0 || FAIL(error, "%s", strerror(errno))) && read_whole(fd, &text, error) &&
                    names_add(&assets->names, name, error) && names_add(&assets->texts, buffer_text(&text), error);
    scratch_close(fd);
    buffer_free(&text);
    return ok || FAIL_IN(error, "the page's file %s", name);
}

bool assets_load(struct assets *assets, struct error *error)
{
    char built[PATH_MAX], installed[PATH_MAX];
    if (!command_path("../page", built, error) || !command_path("../../share/seep/review", installed, error))
        return false;
    DIR *folder = opendir(installed);
    if (!folder && !(folder = opendir(built)))
        return FAIL(error, "the page's files are not in %s; install seep again", installed);
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));)
        ok = !media_type(entry->d_name) || load_one(assets, folder, entry->d_name, error);
    closedir(folder);
    return ok;
}

const char *assets_find(const struct assets *assets, const char *name, const char **type)
{
    const int64_t place = names_find(&assets->names, name);
    *type = media_type(name);
    return place < 0 ? NULL : names_at(&assets->texts, place);
}

void assets_free(struct assets *assets)
{
    names_free(&assets->names);
    names_free(&assets->texts);
}
