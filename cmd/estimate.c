/* estimate - say how many of the inferred rows are right */
#include "cli/run_records.h"
#include "estimate/check_file.h"
#include "estimate/report.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    static const char *const formats[] = {"text", "json", NULL};
    enum { TEXT, JSON } format = TEXT;
    const char *check = NULL, *like = NULL;
    const struct option_spec options[] = {
        OPTION_FILE(0, "check", &check, "answers for rows from suggest --random, to measure by"),
        OPTION_LIKE_RUN(&like),
        OPTION_CHOICE(0, "format", &format, formats, "for people, or for programs"),
        OPTION_END,
    };
    struct filter *io = filter_open("estimate", argc, argv, options);
    const struct run_records run = filter_needs_run(io, like);
    const struct names *ids = check ? filter_wants_names(io, "id") : NULL;
    filter_read(io);

    struct error error;
    struct evidence evidence;
    if (!evidence_gather(&run, &evidence, &error) || (check && !check_file_read(check, &run, ids, &evidence, &error)) ||
        !estimate_report(command_text_output(io->command), format == JSON, &run, &evidence, &error))
        filter_fail(io, &error);
    free(evidence.at);
    return filter_finish(io);
}
