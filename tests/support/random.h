/* Seeded random numbers that are the same on every machine. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* SplitMix64. */
static inline uint64_t random_bits(Random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* A stream of its own for each numbered case of each name. */
static inline Random random_for(int seed, const char *name, int number)
{
    Random random = {(uint64_t)seed << 32 | (uint32_t)number};
    for (; *name; name++)
        random.state = random_bits(&random) + (uint8_t)*name;
    return random;
}

/* In [low, high). */
static inline double random_real(Random *random, double low, double high)
{
    return low + (high - low) * (double)(random_bits(random) >> 11) * 0x1p-53;
}

/* As likely in one octave of [low, high) as in another. */
static inline double random_scale(Random *random, double low, double high)
{
    return low * pow(high / low, random_real(random, 0, 1));
}

/* In [low, high]. */
static inline int random_int(Random *random, int low, int high)
{
    return low + (int)(random_bits(random) % (uint64_t)(high - low + 1));
}

static inline bool random_chance(Random *random, double probability)
{
    return random_real(random, 0, 1) < probability;
}
