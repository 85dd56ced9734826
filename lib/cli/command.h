/* What every command does alike: options, --help, -o, -v, and how it ends. Nothing here returns on failure. */
#ifndef SEEP_CLI_COMMAND_H
#define SEEP_CLI_COMMAND_H

#include "base/report.h"
#include "cli/catalogue.h"
#include "cli/options.h"
#include "cli/output.h"
#include "stream/bundle.h"

enum { EXIT_USAGE = 2, MOST_EXTRA_OUTPUTS = 3 };

struct command {
    const struct command_info *info;
    char **operands; /* ends with NULL */
    int operand_count;
    struct option_set options;
    int own_options; /* those before -o and the other common ones */
    const char *output_path;
    bool is_verbose, is_quiet;
    enum compression compression;
    struct output output, extra_outputs[MOST_EXTRA_OUTPUTS];
    int extra_output_count;
    double started;
};

/* `name` is in catalogue.c. The options' targets must outlive the command. */
struct command *command_start(const char *name, int argc, char **argv, const struct option_spec *options);

/* Whether the user gave the option with this long name. */
bool command_given(const struct command *command, const char *option);

/* A usage error if both were given. */
void command_forbid_together(const struct command *command, const char *option, const char *other);

/* A usage error if the option was given and does not apply; `where` is what it applies to, as "--model spg". */
void command_allow_only_if(const struct command *command, bool applies, const char *option, const char *where);

/* Where results go: stdout, or the file of -o. Binary is refused on a terminal. */
FILE *command_text_output(struct command *command);
FILE *command_binary_output(struct command *command);

/* Open the file of an OPTION_OUTPUT. Like that of -o, it is replaced by command_finish, and only if all are whole. */
struct output *command_extra_output(struct command *command, const char *path);

/* A writer on the output, for the caller to free. */
struct writer *command_stream_output(struct command *command);

/* The line for a stream's history: version, tab, and the command with its effective options. */
void command_history(const struct command *command, struct buffer *line);

/* A usage error if path is NULL or "-" and nothing is piped in. */
void command_expect_stream(const struct command *command, const char *path);

/* Add to the bundle's history, and write it to the output. */
void command_write_bundle(struct command *command, struct bundle *bundle);

/* Only add the line of history, for a command that writes the bundle itself. */
void command_sign_bundle(struct command *command, struct bundle *bundle);

/* Commit the outputs and free the command. Returns the exit status, 0. */
int command_finish(struct command *command);

/* Status 1 and status 2. An output file keeps what it held before. */
_Noreturn void command_fail(const struct error *error);
_Noreturn void command_usage(const struct command *command, const char *format, ...) PRINTF_LIKE(2);

#endif
