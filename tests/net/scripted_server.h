// A server whose agents follow a script, for the test of the stored updates. The fixtures are what it wrote when it was
// linked with the first release, so the script must never change.
#ifndef THRONG_TESTS_NET_SCRIPTED_SERVER_H
#define THRONG_TESTS_NET_SCRIPTED_SERVER_H

#include "support/test.h"

enum { SCRIPT_UPDATES = 4, SCRIPT_CAPACITY = 16, SCRIPT_MAX_BYTES = 512 };

typedef struct scripted_server {
    throng_world *world;
    throng_feed *feed;
    throng_agent_id agents[SCRIPT_CAPACITY];
} scripted_server;

// Gives a world the script's two archetypes.
void add_script_archetypes(throng_world *world);

scripted_server scripted_server_create(void);
void scripted_server_destroy(scripted_server *server);

// Plays the script up to update `number`, which counts from 1, and writes that update. Returns its size in bytes.
size_t scripted_server_write(scripted_server *server, uint32_t number, uint8_t bytes[SCRIPT_MAX_BYTES]);

#endif
