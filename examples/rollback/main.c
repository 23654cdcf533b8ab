// Two peers play ten seconds over a bad link. It fails unless both end exactly where a game with no link does.
#include "link.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 600 };

// Stands for the players, who each change their grip a few times a second.
static void make_up_inputs(buttons inputs[STEPS][PLAYERS])
{
    uint32_t random = 1;
    for (int32_t step = 0; step < STEPS; step++)
        for (int player = 0; player < PLAYERS; player++)
            inputs[step][player] =
                step && random_below(&random, 15) ? inputs[step - 1][player] : (buttons)random_below(&random, 2 * FIRE);
}

static uint64_t play_alone(buttons inputs[STEPS][PLAYERS])
{
    game alone = game_start(1, THRONG_SIMD_AUTO);
    int32_t kills = 0;
    for (int32_t step = 0; step < STEPS; step++) {
        game_step(&alone, inputs[step]);
        kills += throng_world_events(alone.world)->deaths.count;
    }
    uint64_t hash = throng_world_hash(alone.world);
    printf("no link:  hash %016" PRIx64 ", %d kills\n", hash, kills);
    throng_world_destroy(alone.world);
    return hash;
}

static bool is_done(const peer *self) { return self->steps == STEPS && self->received == STEPS; }

int main(void)
{
    buttons inputs[STEPS][PLAYERS];
    peer peers[PLAYERS];
    lossy_link links[PLAYERS] = {{.random = 2}, {.random = 3}}; // from each peer
    make_up_inputs(inputs);
    peer_start(&peers[0], 0, game_start(1, THRONG_SIMD_AUTO));
    peer_start(&peers[1], 1, game_start(2, THRONG_SIMD_SCALAR));
    for (int32_t tick = 0; !is_done(&peers[0]) || !is_done(&peers[1]); tick++)
        for (int player = 0; player < PLAYERS; player++) {
            peer *own = &peers[player];
            for (packet heard; link_receive(&links[!player], tick, &heard);) peer_receive(own, &heard);
            if (own->steps < STEPS) peer_advance(own, inputs[own->steps][player]);
            link_send(&links[player], tick, peer_report(own));
        }

    uint64_t expected = play_alone(inputs);
    bool agreed = true;
    for (int player = 0; player < PLAYERS; player++) {
        const peer *own = &peers[player];
        uint64_t hash = throng_world_hash(own->game.world);
        printf("player %d: hash %016" PRIx64
               ", %d of %d packets lost, %d rollbacks of %d steps in all, %d of %d hashes wrong\n",
               player + 1, hash, links[player].lost, links[player].sent, own->rollbacks, own->repeated_steps,
               own->hashes_differing, own->hashes_compared);
        agreed = agreed && hash == expected && own->rollbacks && own->hashes_compared && !own->hashes_differing;
        throng_world_destroy(own->game.world);
    }
    return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
