#include "base/cgroup.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *open_in(const char *folder, const char *name)
{
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
}

/* The number in a field of the first line that starts with `key`. Both "max" and -1 mean none, and give NaN. */
static double read_number(const char *folder, const char *name, const char *key, int field)
{
    char line[128];
    double number = 0;
    FILE *file = open_in(folder, name);
    while (file && number == 0 && fgets(line, sizeof line, file)) {
        char *at = line + strlen(key);
        for (int i = 0; i <= field && strncmp(line, key, strlen(key)) == 0; i++)
            number = strtod(at, &at);
    }
    if (file)
        fclose(file);
    return number > 0 ? number : NAN;
}

/* fmin passes over a NaN. */
static void read_group(const char *group, bool is_version_2, struct cgroup_limits *limits)
{
    if (is_version_2) {
        limits->bytes = fmin(limits->bytes, read_number(group, "memory.max", "", 0));
        limits->cores =
            fmin(limits->cores, read_number(group, "cpu.max", "", 0) / read_number(group, "cpu.max", "", 1));
    } else {
        limits->bytes = fmin(limits->bytes, read_number(group, "memory.limit_in_bytes", "", 0));
        limits->cores = fmin(limits->cores, read_number(group, "cpu.cfs_quota_us", "", 0) /
                                                read_number(group, "cpu.cfs_period_us", "", 0));
    }
}

static bool lists(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = list; (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ',') && strchr(",\n", at[length]))
            return true;
    return false;
}

/* The process's place in a controller's hierarchy, which is "" for version 2. Lines are "4:cpu,cpuacct:/a/b". */
static bool find_group(const char *root, const char *controller, char group[PATH_MAX])
{
    char line[PATH_MAX];
    bool found = false;
    FILE *file = open_in(root, "proc/self/cgroup");
    while (file && !found && fgets(line, sizeof line, file)) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        found = rest && (*controller ? lists(controllers, controller) : !*controllers);
        if (found)
            snprintf(group, PATH_MAX, "%s", strsep(&rest, "\n"));
    }
    if (file)
        fclose(file);
    return found;
}

/* A container may mount only the part of the hierarchy from `top` down. */
static void read_hierarchy(const char *root, const char *controller, const char *top, const char *mount_point,
                           struct cgroup_limits *limits)
{
    char group[PATH_MAX], folder[PATH_MAX];
    size_t hidden = strcmp(top, "/") == 0 ? 0 : strlen(top), base = strlen(root) + strlen(mount_point);
    if (!find_group(root, controller, group) || strncmp(group, top, hidden) != 0 || !strchr("/", group[hidden]) ||
        snprintf(folder, sizeof folder, "%s%s%s", root, mount_point, group + hidden) >= PATH_MAX)
        return;
    if (strcmp(controller, "memory") == 0) /* this counts the groups above `top` too */
        limits->bytes = fmin(limits->bytes, read_number(folder, "memory.stat", "hierarchical_memory_limit ", 0));
    for (char *end = strchr(folder, '\0'); end; end = strrchr(folder + base, '/')) {
        *end = '\0';
        read_group(folder, !*controller, limits);
    }
}

/* As proc(5) has it: "36 27 0:32 TOP MOUNT_POINT rw ... - TYPE SOURCE OPTIONS". */
static void read_mount(const char *root, char *line, struct cgroup_limits *limits)
{
    const char *type = strstr(line, " - cgroup"), *fields[5];
    for (int i = 0; type && i < 5; i++)
        fields[i] = strsep(&line, " ");
    if (!type || !line || line > type)
        return;
    const char *options = strrchr(type, ' ') + 1;
    if (strncmp(type, " - cgroup2 ", strlen(" - cgroup2 ")) == 0)
        read_hierarchy(root, "", fields[3], fields[4], limits);
    if (lists(options, "memory"))
        read_hierarchy(root, "memory", fields[3], fields[4], limits);
    if (lists(options, "cpu"))
        read_hierarchy(root, "cpu", fields[3], fields[4], limits);
}

struct cgroup_limits cgroup_read_limits(const char *root)
{
    struct cgroup_limits limits = {INFINITY, INFINITY};
    char *line = NULL;
    size_t room = 0;
    FILE *mounts = open_in(root, "proc/self/mountinfo");
    while (mounts && getline(&line, &room, mounts) > 0)
        read_mount(root, line, &limits);
    if (mounts)
        fclose(mounts);
    free(line);
    return limits;
}

static struct cgroup_limits own;

static void read_own(void)
{
    own = cgroup_read_limits("");
}

struct cgroup_limits cgroup_limits(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_own);
    return own;
}
