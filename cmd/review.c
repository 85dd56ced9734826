/* review - label rows in the browser, with the model learning behind each answer */
#include "cli/command.h"
#include "review/learner.h"
#include "review/server.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

/* Call before any thread starts, so that only the main one gets them. */
static sigset_t hold_stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN); /* a tab was closed during a download */
    return signals;
}

static void report_end(const char *run, const char *answers)
{
    struct buffer line = {0};
    buffer_print(&line, "seep label");
    buffer_add_shell_word(&line, run);
    buffer_add_shell_word(&line, "--labels");
    buffer_add_shell_word(&line, answers);
    notice("every answer is saved; `%s` prints the labels", buffer_text(&line));
    buffer_free(&line);
}

int main(int argc, char **argv)
{
    const char *answers = NULL;
    int64_t port = 0;
    const struct option_spec options[] = {
        OPTION_FILE(0, "answers", &answers, "keep the answers here, and resume from those that it has"),
        OPTION_INTEGER(0, "port", &port, 0, 65535, "listen on this port; 0 takes a free one"),
        OPTION_END,
    };
    struct command *command = command_start("review", argc, argv, options);
    if (!answers || strcmp(answers, "-") == 0)
        command_usage(command, "name a file to keep the answers in, as in --answers answers.csv");
    if (command->output_path)
        command_usage(command, "-o does not apply; the answers go to --answers, and the page downloads the table");

    struct error error;
    struct server server = {0};
    struct session session;
    pthread_t learner;
    if (!server_open(&server, (int)port, &error) || !session_open(&session, command->operands[0], answers, &error))
        command_fail(&error);
    const sigset_t signals = hold_stop_signals();
    if (!learner_start(&session, &learner, &error) || !server_start(&server, &session, &error))
        command_fail(&error);
    notice("open this address in a browser; Ctrl-C stops the server");
    if (printf("http://127.0.0.1:%d/%s/\n", server.port, server.token) < 0 || fflush(stdout) != 0) {
        error_set(&error, "cannot write the address: %s", strerror(errno));
        command_fail(&error);
    }

    sigwait(&signals, &(int){0});
    learner_stop(&session, learner);
    server_close(&server);
    session_close(&session);
    report_end(command->operands[0], answers);
    return command_finish(command);
}
