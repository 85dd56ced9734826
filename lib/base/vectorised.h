/* Loops that use the wide registers of a processor that has them. */
#ifndef SEEP_BASE_VECTORISED_H
#define SEEP_BASE_VECTORISED_H

#include <stdint.h> /* for __GLIBC__ */

/*
 * VECTORISED compiles a static function for each kind of processor, to be chosen when the program starts. The lanes
 * never mix, so all give the same bits. A sanitized build has only the portable one, which so gets tested too.
 */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#define REGISTER_BYTES 32
#else
#define VECTORISED
#define REGISTER_BYTES 16
#endif

/* Compilers leave a sum over edges in memory unless it is spelled as whole registers. */
typedef float float_register __attribute__((vector_size(REGISTER_BYTES)));
typedef double double_register __attribute__((vector_size(REGISTER_BYTES)));

/* For the helpers of a VECTORISED function, which would otherwise run as portable code. */
#define INLINED static inline __attribute__((always_inline))

#endif
