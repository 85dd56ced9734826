#include "cli/command.h"

#include "base/memory.h"
#include "base/threads.h"
#include "base/version.h"
#include "cli/overwrite.h"
#include "cli/process.h"

#include <assert.h>
#include <stdarg.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* _exit, so that the half of a result that stdout still holds is not flushed. */
static _Noreturn void abandon(int status)
{
    outputs_abandon();
    _exit(status);
}

void command_fail(const struct error *error)
{
    report_quietly(false);
    notice("%s", error->text);
    abandon(EXIT_FAILURE);
}

void command_usage(const struct command *command, const char *format, ...)
{
    struct error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.text, sizeof error.text, format, arguments);
    va_end(arguments);
    report_quietly(false);
    notice("%s\nusage: %s [OPTION...] %s; --help lists the options", error.text, command->info->name,
           command->info->operands);
    abandon(EXIT_USAGE);
}

static void add_common_options(struct command *command)
{
    static const char *const whens[] = {"auto", "always", "never", NULL};
    const struct option_spec for_streams[] = {
        OPTION_CHOICE(0, "compress", &command->compression, whens, "when to deflate; auto is into a file"),
        OPTION_END,
    };
    const struct option_spec for_all[] = {
        OPTION_OUTPUT('o', "output", &command->output_path, command->info->writes_stream ? WRITES_STREAM : WRITES_TEXT,
                      "write to FILE, replacing it only on success"),
        OPTION_FLAG('v', "verbose", &command->is_verbose, "report sizes, iterations, time and memory"),
        OPTION_FLAG('q', "quiet", &command->is_quiet, "say nothing on stderr but errors"),
        OPTION_END,
    };
    command->own_options = command->options.count;
    if (command->info->writes_stream)
        options_add(&command->options, for_streams);
    options_add(&command->options, for_all);
}

static void print_help(const struct command *command)
{
    const struct command_info *info = command->info;
    printf("usage: %s [OPTION...] %s\n\n%s: %s\n\n", info->name, info->operands, info->name, info->summary);
    options_print_help(&command->options, stdout);
    printf("  -h, --help                print this\n      --version             print the version\n\n"
           "The manual: man seep-%s\n",
           info->name);
}

/* These are answered before parsing, which overwrites the defaults. */
static void answer_questions(struct command *command, int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            print_help(command);
        else if (strcmp(argv[i], "--version") == 0)
            printf("%s (seep) " SEEP_VERSION "\n", command->info->name);
        else if (strcmp(argv[i], "--options") == 0)
            options_print_table(&command->options, stdout);
        else
            continue;
        command_text_output(command);
        _exit(command_finish(command));
    }
}

static void refuse_terminal(const struct command *command, int fd)
{
    if (isatty(fd))
        command_usage(command, "the output is binary and stdout is a terminal; pipe it on, or give -o FILE");
}

struct command *command_start(const char *name, int argc, char **argv, const struct option_spec *options)
{
    struct error error;
    struct command *command;
    report_start(name, false);
    process_start();
    if (!ALLOCATE(command, 1, &error))
        command_fail(&error);
    command->info = catalogue_find(name);
    assert(command->info);
    command->started = seconds_now();
    options_add(&command->options, options);
    add_common_options(command);
    answer_questions(command, argc, argv);

    if (!options_parse(&command->options, argv, &command->operand_count, &error) || !memory_check_setting(&error) ||
        !threads_start(&error))
        command_usage(command, "%s", error.text);
    command->operands = argv + 1;
    if (command->operand_count < command->info->least_operands)
        command_usage(command, "an operand is missing");
    if (command->operand_count > command->info->most_operands)
        command_usage(command, "'%s' is one operand too many", command->operands[command->info->most_operands]);
    const struct arguments arguments = {command->info, &command->options, &command->output_path, command->operands,
                                        command->operand_count};
    if (!overwrite_check(&arguments, &error))
        command_usage(command, "%s", error.text);
    command_forbid_together(command, "verbose", "quiet");
    report_start(name, command->is_verbose);
    report_quietly(command->is_quiet);

    /* Now, so that an output that cannot be written is known before the work and not after. */
    if (command->info->writes_stream)
        command_binary_output(command);
    else
        command_text_output(command);
    return command;
}

bool command_given(const struct command *command, const char *option)
{
    int place = options_find(&command->options, option);
    assert(place >= 0);
    return command->options.given[place];
}

void command_forbid_together(const struct command *command, const char *option, const char *other)
{
    if (command_given(command, option) && command_given(command, other))
        command_usage(command, "--%s and --%s cannot be used together", option, other);
}

void command_allow_only_if(const struct command *command, bool applies, const char *option, const char *where)
{
    if (!applies && command_given(command, option))
        command_usage(command, "--%s applies only to %s", option, where);
}

FILE *command_text_output(struct command *command)
{
    struct error error;
    if (!command->output.file && !output_open(&command->output, command->output_path, &error))
        command_fail(&error);
    return command->output.file;
}

FILE *command_binary_output(struct command *command)
{
    FILE *file = command_text_output(command);
    refuse_terminal(command, fileno(file));
    return file;
}

struct output *command_extra_output(struct command *command, const char *path)
{
    struct error error;
    assert(command->extra_output_count < MOST_EXTRA_OUTPUTS);
    struct output *output = &command->extra_outputs[command->extra_output_count++];
    if (!output_open(output, path, &error))
        command_fail(&error);
    return output;
}

struct writer *command_stream_output(struct command *command)
{
    struct error error;
    struct writer *writer = writer_open(fileno(command_binary_output(command)), command->compression, &error);
    if (!writer)
        command_fail(&error);
    writer->name = command->output.name;
    return writer;
}

static void add_file_name(struct buffer *line, const char *path)
{
    size_t end = strlen(path), start;
    while (end > 1 && path[end - 1] == '/')
        end--;
    for (start = end; start > 0 && path[start - 1] != '/';)
        start--;
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)(end - start), path + start);
    buffer_add_shell_word(line, name);
}

void command_history(const struct command *command, struct buffer *line)
{
    enum { MOST_FILES_NAMED = 20 };
    struct error error;
    buffer_print(line, SEEP_VERSION "\t%s", command->info->name);
    /* Whether a stream came by name or by pipe must not change the output. */
    bool names_files = strcmp(command->info->operands, "[FILE...]") == 0;
    for (int i = 0; names_files && i < command->operand_count && i <= MOST_FILES_NAMED; i++)
        add_file_name(line, i < MOST_FILES_NAMED ? command->operands[i] : "...");
    for (int i = 0; i < command->own_options; i++) {
        struct names words = {0};
        if (!option_spell(&command->options.specs[i], &words, &error))
            command_fail(&error);
        for (int64_t w = 0; w < words.count; w++)
            (strcmp(command->options.specs[i].placeholder, "FILE") == 0 ? add_file_name : buffer_add_shell_word)(
                line, names_at(&words, w));
        names_free(&words);
    }
    if (!buffer_check(line, &error))
        command_fail(&error);
}

void command_expect_stream(const struct command *command, const char *path)
{
    if ((!path || strcmp(path, "-") == 0) && isatty(STDIN_FILENO))
        command_usage(command, "a stream is expected on stdin, which is a terminal; pipe one in from pack");
}

void command_sign_bundle(struct command *command, struct bundle *bundle)
{
    struct error error;
    struct buffer line = {0};
    command_history(command, &line);
    struct names *history = contents_find(&bundle->contents, "history") < 0
                                ? bundle_add(bundle, "history", &names_record, NO_ROW_AXIS, &error)
                                : bundle_get(bundle, "history", &names_record, &error);
    if (!history || !names_add(history, buffer_text(&line), &error))
        command_fail(&error);
    buffer_free(&line);
}

void command_write_bundle(struct command *command, struct bundle *bundle)
{
    struct error error;
    command_sign_bundle(command, bundle);
    struct writer *writer = command_stream_output(command);
    bundle_write(bundle, writer);
    if (!writer_check(writer, &error))
        command_fail(&error);
    writer_free(writer);
}

/* A full disk shows when a file is closed, so all are closed before any is renamed. */
static bool commit_outputs(struct command *command, struct error *error)
{
    bool ok = output_close(&command->output, error);
    for (int i = 0; ok && i < command->extra_output_count; i++)
        ok = output_close(&command->extra_outputs[i], error);
    ok = ok && output_commit(&command->output, error);
    for (int i = 0; ok && i < command->extra_output_count; i++)
        ok = output_commit(&command->extra_outputs[i], error);
    return ok;
}

int command_finish(struct command *command)
{
    struct error error;
    struct rusage usage;
    if (!commit_outputs(command, &error))
        command_fail(&error);
    if (getrusage(RUSAGE_SELF, &usage) == 0)
        verbose("%.2f s on %d thread%s, peak memory %s", seconds_now() - command->started, threads_count(),
                plural(threads_count()), size_text(1024 * (double)usage.ru_maxrss).text);
    for (int i = 0; i < command->options.count; i++)
        if (command->options.specs[i].kind == KIND_LIST)
            names_free(command->options.specs[i].list);
    free(command);
    return EXIT_SUCCESS;
}
