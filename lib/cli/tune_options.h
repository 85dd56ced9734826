/* The options that tune takes, and that label passes on to it. */
#ifndef SEEP_CLI_TUNE_OPTIONS_H
#define SEEP_CLI_TUNE_OPTIONS_H

#include "cli/options.h"
#include "tune/kinds.h"

#define TUNE_OPTIONS(how)                                                                                              \
    OPTION_CHOICE(0, "kind", &(how)->kind, kind_names, "what the rows are"),                                           \
        OPTION_CHOICE(0, "features", &(how)->features, features_names,                                                 \
                      "compare pictures by their gradients or their raw pixels"),                                      \
        OPTION_FILE(0, "sizes", &(how)->sizes, "the classes' sizes: equal, labelled, auto, or a file of label,count")

enum { TUNE_OPTION_COUNT = 3 };

#endif
