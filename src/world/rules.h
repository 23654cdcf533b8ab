// The version of the simulation's rules.
#ifndef THRONG_WORLD_RULES_H
#define THRONG_WORLD_RULES_H

// Two builds with the same number turn the same calls into the same bits. It rises whenever the state hash that
// tests/determinism pins changes. Saves and recordings carry it; those of format 1 are from rules 1.
#define THG_RULES_VERSION 2

#endif
