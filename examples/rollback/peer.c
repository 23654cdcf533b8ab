#include "peer.h"

static int32_t settled_steps(const peer *self) { return self->received < self->steps ? self->received : self->steps; }

void peer_start(peer *self, int player, game game)
{
    *self = (peer){.game = game, .player = player, .hashes = {throng_world_hash(game.world)}};
}

static void run_step(peer *self, int32_t step)
{
    buttons *inputs = self->inputs[step % HISTORY];
    int other = !self->player;
    if (step >= self->received) {
        // The guess: the other player still holds what they last held. Only a guessed step can need taking back.
        inputs[other] = self->received ? self->inputs[(self->received - 1) % HISTORY][other] : 0;
        game_check(&self->game, throng_world_snapshot(self->game.world, &self->snapshots[step % MOST_GUESSES]));
    }
    game_step(&self->game, inputs);
    self->hashes[(step + 1) % HISTORY] = throng_world_hash(self->game.world);
}

bool peer_advance(peer *self, buttons own)
{
    if (self->steps - self->received >= MOST_GUESSES || self->steps - self->acknowledged >= HISTORY) return false;
    self->inputs[self->steps % HISTORY][self->player] = own;
    run_step(self, self->steps++);
    return true;
}

packet peer_report(const peer *self)
{
    packet report = {.first = self->acknowledged,
                     .count = self->steps - self->acknowledged,
                     .received = self->received,
                     .settled = settled_steps(self),
                     .hash = self->hashes[settled_steps(self) % HISTORY]};
    for (int32_t i = 0; i < report.count; i++)
        report.inputs[i] = self->inputs[(report.first + i) % HISTORY][self->player];
    return report;
}

static void roll_back(peer *self, int32_t first_wrong)
{
    game_check(&self->game, throng_world_restore(self->game.world, self->snapshots[first_wrong % MOST_GUESSES]));
    for (int32_t step = first_wrong; step < self->steps; step++) run_step(self, step);
    self->rollbacks++;
    self->repeated_steps += self->steps - first_wrong;
}

void peer_receive(peer *self, const packet *heard)
{
    if (heard->received > self->acknowledged) self->acknowledged = heard->received;
    int32_t first_wrong = self->steps;
    for (; self->received < heard->first + heard->count; self->received++) {
        buttons *input = &self->inputs[self->received % HISTORY][!self->player];
        buttons truth = heard->inputs[self->received - heard->first];
        if (*input != truth && self->received < first_wrong) first_wrong = self->received;
        *input = truth;
    }
    if (first_wrong < self->steps) roll_back(self, first_wrong);
    if (heard->settled > settled_steps(self) || self->steps - heard->settled >= HISTORY) return;
    self->hashes_compared++;
    self->hashes_differing += heard->hash != self->hashes[heard->settled % HISTORY];
}
