/* qda - label rows by quadratic discriminant analysis */
#include "cli/pooling.h"

int main(int argc, char **argv)
{
    int64_t seed = 1;
    const char *from = NULL;
    const struct option_spec options[] = {OPTION_SEED(&seed), OPTION_FROM(&from), OPTION_END};
    struct filter *io = filter_open("qda", argc, argv, options);
    return pooling_run_one(io, "qda", from, seed);
}
