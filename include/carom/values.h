/* What the structs of carom.h are made of. */
#ifndef CAROM_VALUES_H
#define CAROM_VALUES_H

#include <stddef.h>
#include <stdint.h>

typedef uint32_t carom_bool;   /* 0 is false, and anything else true. */
typedef double carom_optional; /* A number that is not negative, or CAROM_UNSET. */
#define CAROM_UNSET (-1.0)
#define CAROM_ALL_GROUPS 0xffffffffu

typedef struct carom_vec {
    double x, y, z;
} carom_vec;

/* An orientation, of unit length. {0, 0, 0, 1} turns nothing. */
typedef struct carom_quaternion {
    double x, y, z, w;
} carom_quaternion;

/* Indices into the vertices of a mesh. */
typedef struct carom_triangle {
    uint32_t a, b, c;
} carom_triangle;

/* For two handles. */
#define CAROM_SAME_ID(a, b) ((a).index == (b).index && (a).generation == (b).generation)

#endif
