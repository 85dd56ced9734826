/* trees - label rows by a vote of randomised decision trees */
#include "cli/pooling.h"

int main(int argc, char **argv)
{
    bool is_extra = false;
    int64_t seed = 1;
    const char *from = NULL;
    const struct option_spec options[] = {
        OPTION_FLAG(0, "extra", &is_extra, "grow extremely randomised trees, whose borders are smoother"),
        OPTION_SEED(&seed),
        OPTION_FROM(&from),
        OPTION_END,
    };
    struct filter *io = filter_open("trees", argc, argv, options);
    return pooling_run_one(io, is_extra ? "extra-trees" : "forest", from, seed);
}
