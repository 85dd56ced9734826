#include "cli/catalogue.h"

#include <limits.h>
#include <string.h>

#define STREAM_TO_STREAM "[STREAM]", 0, 1, true
#define STREAM_TO_TEXT "[STREAM]", 0, 1, false

const struct command_info catalogue[] = {
    {"label", "[FILE...]", 0, INT_MAX, false, "label every row from a few known labels", "The whole job"},
    {"review", "RUN", 1, 1, false, "label rows in the browser, and see when to stop", NULL},
    {"suggest", STREAM_TO_TEXT, "list the rows most worth labelling next", NULL},
    {"audit", STREAM_TO_TEXT, "list the known labels, most doubtful first", NULL},
    {"estimate", STREAM_TO_TEXT, "say how many of the inferred rows are right", NULL},
    {"extend", "SAVED", 1, 1, true, "label new rows from a saved run", NULL},
    {"tune", STREAM_TO_TEXT, "print the pipeline that suits a stream", NULL},

    {"pack", "[FILE...]", 0, INT_MAX, true, "read files into a stream", "In and out"},
    {"unpack", "[RECORD] [STREAM]", 0, 2, false, "write the predictions, or any record, as a file", NULL},
    {"describe", STREAM_TO_TEXT, "list a stream's records and history", NULL},
    {"draw", STREAM_TO_TEXT, "draw the rows, the graph or the confusion matrix", NULL},
    {"agree", "A B", 2, 2, false, "tell whether two streams agree within a tolerance", NULL},
    {"stitch", "SHARD...", 1, INT_MAX, true, "join the outputs of --shard runs", NULL},

    {"normalize", STREAM_TO_STREAM, "scale the vectors", "Vectors"},
    {"normalize-cells", STREAM_TO_STREAM, "log gene counts, and scale the most variable genes", NULL},
    {"lowrank-code", STREAM_TO_STREAM, "give each row a low-rank code", NULL},
    {"distinct", STREAM_TO_STREAM, "keep one of each group of identical rows, or bring the others back", NULL},
    {"join-views", STREAM_TO_STREAM, "put several views of the rows side by side", NULL},
    {"tf-idf", STREAM_TO_STREAM, "describe texts by their words and groups of letters", NULL},
    {"hog", STREAM_TO_STREAM, "describe images by histograms of oriented gradients", NULL},
    {"dxdy", STREAM_TO_STREAM, "describe images by histograms of Gaussian derivatives", NULL},
    {"colour-histogram", STREAM_TO_STREAM, "describe images by their colours", NULL},
    {"lbp", STREAM_TO_STREAM, "describe the texture of images by local binary patterns", NULL},
    {"patch-covariance", STREAM_TO_STREAM, "describe images by the covariance of their patches", NULL},
    {"dense-sift", STREAM_TO_STREAM, "describe a grid of patches in each image", NULL},
    {"codebook", STREAM_TO_STREAM, "cluster patches into visual words", NULL},
    {"bag-of-words", STREAM_TO_STREAM, "describe images by their visual words", NULL},

    {"smooth", STREAM_TO_STREAM, "average the vectors over the graph", NULL},
    {"knn", STREAM_TO_STREAM, "join each row to its nearest neighbours", "Graphs"},
    {"bmatch", STREAM_TO_STREAM, "give every row b edges, of the greatest total weight", NULL},
    {"sis-sim", STREAM_TO_STREAM, "join rows by sparsity induced similarity", NULL},
    {"code-graph", STREAM_TO_STREAM, "join rows by their coefficients in another coding model", NULL},
    {"reweight", STREAM_TO_STREAM, "put new weights on the same edges", NULL},

    {"pool", STREAM_TO_STREAM, "label rows by several learners, which the known labels weigh", "Labels"},
    {"harmonic", STREAM_TO_STREAM, "spread the labels by the harmonic solution", NULL},
    {"poisson", STREAM_TO_STREAM, "spread the labels by Poisson learning", NULL},
    {"lgc", STREAM_TO_STREAM, "spread the labels by local and global consistency", NULL},
    {"balance", STREAM_TO_STREAM, "refine the predictions to known class sizes", NULL},
    {"ridge", STREAM_TO_STREAM, "label rows by ridge regression, linear or with a kernel", NULL},
    {"qda", STREAM_TO_STREAM, "label rows by quadratic discriminant analysis", NULL},
    {"trees", STREAM_TO_STREAM, "label rows by a vote of randomised decision trees", NULL},
    {"svm", STREAM_TO_STREAM, "label rows with a support vector machine", NULL},

    {"subset", STREAM_TO_STREAM, "keep some classes, some rows of each, or a random sample", "Experiments"},
    {"holdout", STREAM_TO_STREAM, "reveal a few labels of each class and hide the rest", NULL},
    {"score", STREAM_TO_TEXT, "measure accuracy on the hidden rows", NULL},
    {0},
};

const struct command_info *catalogue_find(const char *name)
{
    for (const struct command_info *info = catalogue; info->name; info++)
        if (strcmp(info->name, name) == 0)
            return info;
    return NULL;
}
