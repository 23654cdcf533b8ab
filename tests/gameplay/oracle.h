// Queries by brute force. Each shape is a signed distance, and is searched along a line, so that nothing here shares
// a formula with the library.
#ifndef THRONG_TESTS_GAMEPLAY_ORACLE_H
#define THRONG_TESTS_GAMEPLAY_ORACLE_H

#include "gameplay/common.h"

// Asks a query of every agent in turn, and fails unless the library's answer agrees. Returns how many it found.
int32_t check_query(const throng_world *world, const throng_query_def *def, int32_t capacity);

#endif
