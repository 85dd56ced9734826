/* ridge - label rows by ridge regression, linear or with a kernel */
#include "cli/pooling.h"

static const char *const kernel_names[] = {"linear", "laplacian", "gaussian", NULL};
static const char *const methods[] = {"ridge", "laplacian-ridge", "gaussian-ridge"};

int main(int argc, char **argv)
{
    int kernel = 0;
    int64_t seed = 1;
    const char *from = NULL;
    const struct option_spec options[] = {
        OPTION_CHOICE(0, "kernel", &kernel, kernel_names, "how alike two rows are"),
        OPTION_SEED(&seed),
        OPTION_FROM(&from),
        OPTION_END,
    };
    struct filter *io = filter_open("ridge", argc, argv, options);
    return pooling_run_one(io, methods[kernel], from, seed);
}
