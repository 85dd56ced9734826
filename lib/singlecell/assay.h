/* What a single-cell file holds: a row for each cell and a column for each gene, with their names. */
#ifndef SEEP_SINGLECELL_ASSAY_H
#define SEEP_SINGLECELL_ASSAY_H

#include "matrix/fit.h"
#include "matrix/matrix.h"

#include <string.h>

/* Start from {0}. */
struct assay {
    struct matrix x;
    struct names cells, labels; /* labels only if they were asked for; "" for a missing one */
    struct names genes;         /* none for an embedding */
    struct names gene_ids;      /* a second name for each gene, or none */
};

struct assay_request {
    const char *member;                   /* the NAME of FILE:NAME, or NULL */
    const char *label_column, *id_column; /* of AnnData's obs, or NULL */
};

void assay_free(struct assay *assay);

/* Give the second and later genes of one name the endings -1, -2 and so on, as scanpy does. */
bool assay_make_genes_unique(struct assay *assay, struct error *error);

/* Make these the genes. Old column j becomes column place[j], or is dropped if that is -1. Linear, but for sorting. */
bool assay_move_genes(struct assay *assay, const int32_t *place, const struct names *genes, struct error *error);

/* The place of each gene among `wanted`, or -1, by whichever of its two names finds more. place is from malloc. */
bool assay_find_genes(const struct assay *assay, const struct names *wanted, int32_t **place, struct error *error);

/*
 * The step with which pack begins the fit of such a file. It has a number for each column, which is how many cells
 * have a value there other than 0, and the genes as its words.
 */
#define ASSAY_STEP "genes"

static inline bool assay_began_fit(const struct fit *fit)
{
    return fit && fit->count > 0 && strcmp(fit->steps->kind, ASSAY_STEP) == 0;
}

bool assay_record(const struct assay *assay, struct fit *fit, struct error *error);

/* Arrange the genes as that step has them, and copy it to fit. Fails if those that are missing mattered. */
bool assay_follow(struct assay *assay, const struct fit_step *step, struct fit *fit, struct error *error);

#endif
