/* seep - run one of the toolkit's commands */
#include "base/version.h"
#include "cli/command.h"
#include "cli/location.h"
#include "cli/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void print_help(FILE *out)
{
    fputs("usage: seep COMMAND [OPTION...] [FILE...]\n"
          "       seep --path | --commands | --version\n\n"
          "seep labels a data set from a few known labels:\n\n"
          "    seep label data.csv --labels known.csv > labelled.csv\n",
          out);
    for (const struct command_info *info = catalogue; info->name; info++) {
        if (info->heading)
            fprintf(out, "\n%s\n", info->heading);
        fprintf(out, "  %-14s%s\n", info->name, info->summary);
    }
    fputs("\nFor more: seep COMMAND --help, man seep, man seep-guide\n", out);
}

static _Noreturn void run(char **argv)
{
    struct error error;
    char path[PATH_MAX];
    if (command_path(argv[0], path, &error)) {
        execv(path, argv);
        error_set(&error, "cannot run %s: %s", path, strerror(errno));
    }
    command_fail(&error);
}

int main(int argc, char **argv)
{
    struct error error;
    struct output output;
    char folder[PATH_MAX];
    const char *word = argc > 1 ? argv[1] : "";
    if (catalogue_find(word))
        run(argv + 1);
    if (strcmp(word, "help") == 0 && argc > 2 && catalogue_find(argv[2]))
        run((char *[]){argv[2], "--help", NULL});

    process_start();
    if (!output_open(&output, NULL, &error))
        command_fail(&error);
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_help(stdout);
    } else if (strcmp(word, "--version") == 0) {
        puts("seep " SEEP_VERSION);
    } else if (strcmp(word, "--commands") == 0) {
        for (const struct command_info *info = catalogue; info->name; info++)
            printf("%s\t%s\n", info->name, info->summary);
    } else if (strcmp(word, "--path") == 0) {
        if (!commands_folder(folder, &error))
            command_fail(&error);
        puts(folder);
    } else {
        if (*word)
            notice("there is no command '%s'; seep --help lists them", word);
        else
            print_help(stderr);
        return EXIT_USAGE;
    }
    if (!output_commit(&output, &error))
        command_fail(&error);
    return EXIT_SUCCESS;
}
