#include "propagate/propagation.h"

#include "base/report.h"
#include "laplacian/pieces.h"
#include "matrix/components.h"

/* In binary orders of magnitude: weights are left alone within the first, and must fit the second once centred. */
enum { COMFORTABLE_ORDERS = 300, MOST_ORDERS = 930 };

struct weight_range {
    double lightest, heaviest; /* of those that are not 0 */
};

static struct weight_range weight_range(const struct graph *w)
{
    double lightest = INFINITY, heaviest = 0;
#pragma omp parallel for simd reduction(min                                                                            \
                                        : lightest) reduction(max                                                      \
                                                              : heaviest) if (parallel                                 \
                                                                              : is_worth_sharing(w->nodes))
    for (int64_t e = 0; e < w->start[w->nodes]; e++) {
        double weight = w->weight[e] == 0 ? INFINITY : w->weight[e];
        lightest = weight < lightest ? weight : lightest;
        heaviest = w->weight[e] > heaviest ? w->weight[e] : heaviest;
    }
    return isinf(lightest) ? (struct weight_range){1, 1} : (struct weight_range){lightest, heaviest};
}

/* A power of two changes no digit of a weight, and keeps sums and products of weights in range. */
static bool centre_weights(struct network *net, struct weight_range range, struct error *error)
{
    int low = ilogb(range.lightest), high = ilogb(range.heaviest);
    if (low >= -COMFORTABLE_ORDERS && high <= COMFORTABLE_ORDERS)
        return true;
    if (high - low > 2 * MOST_ORDERS)
        return FAIL(error, "W's weights run from %g to %g, which is too wide to compute with; `reweight` makes others",
                    range.lightest, range.heaviest);
    if (!graph_copy(net->w, &net->rescaled, error))
        return false;
    net->exponent = -(low + high) / 2;
    net->w = &net->rescaled;
    for (int64_t e = 0; e < net->w->start[net->w->nodes]; e++)
        net->rescaled.weight[e] = ldexp(net->rescaled.weight[e], net->exponent);
    return true;
}

static bool take_weights(struct network *net, const struct graph *w, struct error *error)
{
    *net = (struct network){.w = w};
    struct weight_range range = weight_range(w);
    if (range.lightest < 0)
        return FAIL(error, "W has a negative weight, %g; put `reweight` before this command", range.lightest);
    return centre_weights(net, range, error);
}

static bool find_structure(struct network *net, struct error *error)
{
    if (!ALLOCATE(net->component, net->w->nodes, error) || !hierarchy_build(net->w, &net->hierarchy, error))
        return false;
    net->components = graph_components(net->w, NONZERO_EDGES, net->component);
    net->hierarchy.volume = net->groups.volume;
    return true;
}

bool network_open(struct network *net, const struct graph *w, struct error *error)
{
    return take_weights(net, w, error) && find_structure(net, error);
}

bool network_open_contracted(struct network *net, const struct graph *w, const uint8_t *apart, int64_t nodes,
                             struct error *error)
{
    if (!take_weights(net, w, error) || !contract(net->w, apart, nodes, &net->groups, error))
        return false;
    net->w = &net->groups.w;
    verbose("%" PRId64 " rows are contracted to %" PRId64 " nodes with %" PRId64 " edges", w->nodes, net->w->nodes,
            graph_edges(net->w));
    return find_structure(net, error);
}

void network_add_to_rows(const struct network *net, const float *values, int64_t width, int64_t first, int64_t count,
                         float *out)
{
    if (network_is_contracted(net))
        contraction_add_to_rows(&net->groups, values, width, first, count, out);
    else
        for (int64_t k = 0; k < count * width; k++)
            out[k] += values[first * width + k];
}

void network_close(struct network *net)
{
    hierarchy_free(&net->hierarchy);
    graph_free(&net->rescaled);
    contraction_free(&net->groups);
    free(net->component);
    *net = (struct network){0};
}

bool network_reach(const struct network *net, const int32_t *label, uint8_t *reached, struct error *error)
{
    uint8_t *has_label;
    if (!ALLOCATE(has_label, net->components, error))
        return false;
    for (int64_t i = 0; i < net->w->nodes; i++)
        has_label[net->component[i]] |= label[i] != UNKNOWN;
    for (int64_t i = 0; i < net->w->nodes; i++)
        reached[i] = has_label[net->component[i]];
    free(has_label);
    return true;
}

bool propagation_start(const struct network *net, const struct labels *y, struct scores *f, struct error *error)
{
    for (int64_t t = 0; t < y->trials; t++)
        if (labels_count(y, t, NULL) == 0)
            return FAIL(error, "y has no labels%s; give some with `pack --labels`, and `suggest` says which",
                        y->trials > 1 ? " in one of its trials" : "");
    bool ok = scores_create(f, y->rows, y->trials, &y->classes, error);
    for (int64_t t = 0; ok && t < y->trials; t++)
        ok = network_reach(net, labels_trial(y, t), f->reached + t * f->rows, error);
    return ok;
}

void propagation_report(const struct scores *f)
{
    int64_t unreached = 0;
    for (int64_t i = 0; i < f->rows * f->trials; i++)
        unreached += !f->reached[i];
    if (unreached && f->trials == 1)
        notice("%" PRId64 " row%s unreached by any label", unreached, unreached == 1 ? " is" : "s are");
    else if (unreached)
        notice("%" PRId64 " row%s unreached over %" PRId64 " trials", unreached, unreached == 1 ? " is" : "s are",
               f->trials);
    if (f->classes.count == 1)
        notice("the labels have only one class, so every row that they reach gets it");
}

bool propagation_fail(const struct network *net, struct error *error)
{
    struct weight_range range = weight_range(net->w);
    double orders = log10(range.heaviest) - log10(range.lightest);
    struct error cause = *error;
    return orders > 6 && FAIL(error,
                              "%s: W's weights span %.0f orders of magnitude; "
                              "`reweight --kernel local` or a wider kernel makes better ones",
                              cause.text, orders);
}
