#include "pool/trust.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAMED = 3, PHRASE_SIZE = 96 };

/* Shares of the weight: of what is worth naming, and of what may be called most. */
static const double NOTABLE = 0.1, MOST = 0.5;

struct group {
    char phrase[PHRASE_SIZE];
    double share;
};

/* The views that tune makes. Any other is called by its name. */
static const char *describe_record(const char *record)
{
    static const char *const descriptions[][2] = {
        {"X", "the columns"},   {"Z", "the code"},
        {"terms", "the terms"}, {"smoothed", "the features smoothed over the graph"},
        {"W", "the graph"},     {FEATURES_GRAPH, "the graph of the features"},
    };
    for (int k = 0; k < COUNT_OF(descriptions); k++)
        if (strcmp(descriptions[k][0], record) == 0)
            return descriptions[k][1];
    return record;
}

static int by_falling_share(const void *a, const void *b)
{
    const struct group *first = a, *second = b;
    return first->share != second->share ? compare_doubles(&second->share, &first->share)
                                         : strcmp(first->phrase, second->phrase);
}

static int gather_groups(const struct ensemble *e, double total, struct group *groups)
{
    int count = 0;
    for (const struct ensemble_member *member = e->members; member < e->members + e->count; member++) {
        const struct classifier *classifier = member->learner->classifier;
        snprintf(groups[count].phrase, PHRASE_SIZE, "%s%s%s", classifier ? classifier->phrase : "",
                 classifier ? " on " : "", describe_record(member->learner->record));
        int at = 0;
        while (strcmp(groups[at].phrase, groups[count].phrase) != 0)
            at++;
        groups[at].share += member->weight / total;
        count += at == count;
    }
    qsort(groups, (size_t)count, sizeof *groups, by_falling_share);
    return count;
}

static void describe_weights(const struct ensemble *e, double total, struct buffer *line)
{
    struct group groups[MOST_LEARNERS] = {0};
    const int count = gather_groups(e, total, groups);
    buffer_print(line, "%s", groups[0].share > MOST && groups[0].share < 1 - NOTABLE / 2 ? "mostly " : "");
    for (int k = 0; k < min64(count, MOST_NAMED) && (k == 0 || groups[k].share >= NOTABLE); k++)
        buffer_print(line, "%s%s (%.0f%%)", k ? ", " : "", groups[k].phrase, 100 * groups[k].share);
    bool has_graph = false;
    double by_graph = 0;
    for (const struct ensemble_member *member = e->members; member < e->members + e->count; member++)
        if (member->learner->is_transductive && strcmp(member->learner->record, FEATURES_GRAPH) != 0) {
            has_graph = true;
            by_graph += member->weight / total;
        }
    if (e->training.models == 1)
        buffer_print(line, "; with one label a class, nothing could be tested");
    else if (has_graph && by_graph < NOTABLE)
        buffer_print(line, "; the graph did not help");
}

bool trust_add_sentence(const struct ensemble *e, struct names *sentences, struct error *error)
{
    struct buffer line = {0};
    double total = 0;
    for (int n = 0; n < e->count; n++)
        total += e->members[n].weight;
    if (total > 0)
        describe_weights(e, total, &line);
    else
        buffer_print(&line, "nothing, since %s",
                     e->training.classes == 1 ? "only one class has labels" : "no learner tells the rows apart");
    const bool ok = buffer_check(&line, error) && names_add(sentences, buffer_text(&line), error);
    buffer_free(&line);
    return ok;
}
