#include "base/report.h"

#include "base/numbers.h"

#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

enum { SECONDS_A_LINE = 30 };

/* Like stderr itself, these belong to the process; they are set once, before any thread starts. */
static struct {
    const char *command;
    bool is_verbose, is_quiet, on_terminal;
} reporting = {.command = "seep"};

void report_start(const char *command, bool is_verbose)
{
    reporting.command = command;
    reporting.is_verbose = is_verbose;
    reporting.on_terminal = isatty(STDERR_FILENO);
}

void report_quietly(bool is_quiet)
{
    reporting.is_quiet = is_quiet;
}

__attribute__((format(printf, 1, 0))) static void say(const char *format, va_list arguments)
{
    char line[4096];
    vsnprintf(line, sizeof line, format, arguments);
    /* Messages quote users' files, which must not be able to drive the terminal. */
    for (char *c = line; *c; c++)
        if (((unsigned char)*c < ' ' && *c != '\n' && *c != '\t') || *c == '\177')
            *c = '?';
    fprintf(stderr, "%s%s: %s\n", reporting.on_terminal ? CLEAR_LINE : "", reporting.command, line);
}

void notice(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!reporting.is_quiet)
        say(format, arguments);
    va_end(arguments);
}

void verbose(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (reporting.is_verbose)
        say(format, arguments);
    va_end(arguments);
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void progress_start(struct progress *progress, const char *what, int64_t total)
{
    progress->what = what;
    progress->total = max64(total, 1);
    progress->started = seconds_now();
    progress->done = 0;
    progress->next_drawing = progress->started + (reporting.on_terminal ? 1 : SECONDS_A_LINE);
}

void progress_add(struct progress *progress, int64_t amount)
{
    if (!(reporting.on_terminal || reporting.is_verbose) || reporting.is_quiet)
        return;
    const int64_t done = min64(atomic_fetch_add(&progress->done, amount) + amount, progress->total);
    const double now = seconds_now(), next = now + (reporting.on_terminal ? 0.2 : SECONDS_A_LINE);
    double due = progress->next_drawing;
    if (done == 0 || now < due || !atomic_compare_exchange_strong(&progress->next_drawing, &due, next))
        return;
    const double share = (double)done / (double)progress->total, left = (now - progress->started) * (1 - share) / share;
    const bool in_hours = left >= 100 * 60, in_minutes = left >= 100;
    fprintf(stderr, "%s%s: %s %.0f%%, about %.0f %s left%s", reporting.on_terminal ? CLEAR_LINE : "", reporting.command,
            progress->what, 100 * share,
            ceil(left / (in_hours     ? 3600
                         : in_minutes ? 60
                                      : 1)),
            in_hours     ? "h"
            : in_minutes ? "min"
                         : "s",
            reporting.on_terminal ? "" : "\n");
}

void progress_end(struct progress *progress)
{
    if (reporting.on_terminal && progress->done > 0)
        fputs(CLEAR_LINE, stderr);
}
