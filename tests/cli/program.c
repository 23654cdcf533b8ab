#include "cli/program.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

char *out, *err;

static bool cap(int resource, size_t most) { return !most || setrlimit(resource, &(struct rlimit){most, most}) == 0; }

static void become_program(caps caps, char **arguments, const char *const paths[2])
{
    (void)signal(SIGXFSZ, caps.survives_full_file ? SIG_IGN : SIG_DFL);
    if (freopen(paths[0], "w", stdout) && freopen(paths[1], "w", stderr) && cap(RLIMIT_CORE, 1) &&
        cap(RLIMIT_FSIZE, caps.file_bytes) && cap(RLIMIT_CPU, caps.processor_seconds) &&
        cap(RLIMIT_AS, caps.memory_bytes))
        execv(arguments[0], arguments);
    _exit(127);
}

int run_capped(caps caps, const char *const *words)
{
    char *other_program = getenv("THRONG_TEST_PROGRAM");
    char *arguments[32] = {other_program ? other_program : PROGRAM};
    for (int i = 0; words[i]; i++) arguments[i + 1] = (char *)words[i];
    const char *paths[] = {scratch_text("out", ""), scratch_text("err", "")};
    fflush(NULL);
    pid_t child = fork();
    if (!child) become_program(caps, arguments, paths);
    int status = 0;
    assert_true(child > 0 && waitpid(child, &status, 0) == child);
    free(out);
    free(err);
    out = read_whole(paths[0], NULL);
    err = read_whole(paths[1], NULL);
    // The sanitizers exit with the status of bad input.
    if (strstr(err, "Sanitizer")) fail_msg("%s", err);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

int run_words(const char *const *words)
{
    int status = run_capped((caps){0}, words);
    if (status < 0) fail_msg("the program crashed: %s", err);
    return status;
}

json_t *printed_json(void)
{
    json_t *value = json_loads(out, 0, NULL);
    assert_non_null(value);
    return value;
}

int count_lines(const char *text)
{
    int lines = 0;
    for (; (text = strchr(text, '\n')); text++) lines++;
    return lines;
}
