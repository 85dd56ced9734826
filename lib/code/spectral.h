/*
 * The closed form of ridge self-representation: Z = U diag(w / (w + w_q)), where w and U are the eigenvalues and left
 * singular vectors of the centred rows. It evens out the q strongest directions and lets the weaker ones fade.
 */
#ifndef SEEP_CODE_SPECTRAL_H
#define SEEP_CODE_SPECTRAL_H

#include "code/principal.h"
#include "matrix/fit.h"

#define SPECTRAL_STEP "spectral"

struct spectral_options {
    int64_t rank;  /* q, capped by the data */
    int64_t taper; /* keep this many directions, every weight less that of the next; 0 keeps those that count */
    int64_t seed;
};

/* The map from x to its code, as a new step of fit. Linear in the rows. */
bool spectral_fit(const struct matrix *x, const struct spectral_options *how, struct fit *fit, struct error *error);

/* Put rows through such a step, which may have come from a stream. The code is in their working type. */
bool spectral_replay(const struct fit_step *step, const struct matrix *x, struct matrix *z, struct error *error);

/* For trying many ranks on one set of axes: how many to find, and the factor of each kept one. Returns how many. */
int64_t spectral_axes_needed(const struct spectral_options *how, int64_t columns);
int64_t spectral_factors(const struct principal *principal, const struct spectral_options *how, double *factor);

#endif
