/* Only the names, so that label need not link the code behind them. */
#include "tune/kinds.h"

#include <stddef.h>

#define NAME(kind) #kind,
const char *const kind_names[] = {"auto", EACH_KIND(NAME) NULL};

const char *const features_names[] = {"auto", "hog", "raw", NULL};
