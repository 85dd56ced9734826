/* The limits that Slurm, systemd or a container put on this process through control groups, version 1 or 2. */
#ifndef SEEP_BASE_CGROUP_H
#define SEEP_BASE_CGROUP_H

/* Each is the least over the process's group and all those above it, or infinity. */
struct cgroup_limits {
    double bytes, cores;
};

/* Read them from the /proc and /sys under the folder `root`. What cannot be read is no limit. */
struct cgroup_limits cgroup_read_limits(const char *root);

/* This process's, read once. */
struct cgroup_limits cgroup_limits(void);

#endif
