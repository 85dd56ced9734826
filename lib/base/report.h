/* What a command says on stderr while it works. Each line is written whole, after the command's name. */
#ifndef SEEP_BASE_REPORT_H
#define SEEP_BASE_REPORT_H

#include "base/error.h"

void report_start(const char *command, bool is_verbose);

/* From now on, whether notices and progress are held back. */
void report_quietly(bool is_quiet);

/* Something the user should know even though the run goes on. Control characters are shown as '?'. */
void notice(const char *format, ...) PRINTF_LIKE(1);

/* Sizes, iterations and residuals: shown under -v. */
void verbose(const char *format, ...) PRINTF_LIKE(1);

/* A monotonic clock. */
double seconds_now(void);

/* The share done and the time left: drawn on a terminal after a second, or under -v written every half minute. */
struct progress {
    const char *what;
    int64_t total;
    double started;
    _Atomic int64_t done;
    _Atomic double next_drawing;
};

void progress_start(struct progress *progress, const char *what, int64_t total);

/* Count work as done. Any thread may call it; it reads the clock, so call it a block at a time. */
void progress_add(struct progress *progress, int64_t amount);

void progress_end(struct progress *progress);

#endif
