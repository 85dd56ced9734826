/* Control groups' limits, read from mock copies of /proc and /sys. */
#include "base/cgroup.h"
#include "check.h"

#include <ftw.h>
#include <limits.h>
#include <sys/stat.h>

static char root[PATH_MAX / 2];

static void put(const char *name, const char *text)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static bool limits_are(double bytes, double cores)
{
    struct cgroup_limits limits = cgroup_read_limits(root);
    return limits.bytes == bytes && limits.cores == cores;
}

static void check_version_2(void)
{
    put("proc/self/mountinfo", "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
                               "30 24 0:26 / /v2 rw,nosuid shared:4 - cgroup2 cgroup2 rw,memory_recursiveprot\n");
    put("proc/self/cgroup", "0::/slurm/job:7/task\n");
    put("v2/slurm/job:7/task/memory.max", "max\n");
    put("v2/slurm/job:7/task/cpu.max", "max 100000\n");
    put("v2/slurm/other/memory.max", "5\n");
    CHECK(limits_are(INFINITY, INFINITY));
    put("v2/slurm/job:7/memory.max", "4096\n");
    put("v2/slurm/memory.max", "8192\n");
    put("v2/slurm/cpu.max", "150000 100000\n");
    CHECK(limits_are(4096, 1.5));
    put("v2/memory.max", "1024\n");
    CHECK(limits_are(1024, 1.5));
    put("proc/self/cgroup", "0::/\n");
    CHECK(limits_are(1024, INFINITY));
}

static void check_version_1(void)
{
    put("proc/self/mountinfo", "31 24 0:27 / /v1/cpuset rw - cgroup cgroup rw,cpuset\n"
                               "32 24 0:28 / /v1/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
                               "33 24 0:29 / /v1/memory rw - cgroup cgroup rw,memory\n");
    put("proc/self/cgroup", "5:cpuset:/elsewhere\n4:memory:/job/step\n3:cpu,cpuacct:/user/shell\n0::/\n");
    put("v1/memory/job/step/memory.limit_in_bytes", "9223372036854771712\n");
    put("v1/memory/job/memory.limit_in_bytes", "2048\n");
    put("v1/cpu,cpuacct/user/shell/cpu.cfs_quota_us", "-1\n");
    put("v1/cpu,cpuacct/user/shell/cpu.cfs_period_us", "100000\n");
    put("v1/cpu,cpuacct/user/cpu.cfs_quota_us", "150000\n");
    put("v1/cpu,cpuacct/user/cpu.cfs_period_us", "50000\n");
    CHECK(limits_are(2048, 3));
}

static void check_container(void)
{
    put("proc/self/mountinfo", "33 24 0:29 /docker/abc /box ro - cgroup cgroup rw,memory\n");
    put("proc/self/cgroup", "4:memory:/docker/abc\n");
    put("box/memory.limit_in_bytes", "700\n");
    CHECK(limits_are(700, INFINITY));
    put("box/memory.stat", "cache 5\nhierarchical_memory_limit 600\n");
    CHECK(limits_are(600, INFINITY));
    put("proc/self/cgroup", "4:memory:/docker/abcd\n");
    CHECK(limits_are(INFINITY, INFINITY));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int main(void)
{
    snprintf(root, sizeof root, "%s/cgroup.XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    CHECK(mkdtemp(root));
    CHECK(limits_are(INFINITY, INFINITY));
    check_version_2();
    check_version_1();
    check_container();
    return nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
