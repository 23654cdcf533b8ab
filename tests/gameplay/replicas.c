// A feed and its replica, over links that lose, repeat, delay and damage updates.
#include "gameplay/common.h"
#include "net/update_format.h"
#include "support/allocator.h"
#include "support/dice.h"
#include "world/world.h"

enum { COUNT = 200, ROOM = 4096, PERIOD = 3 };

typedef struct packet {
    uint8_t bytes[ROOM];
    size_t size;
} packet;

typedef struct session {
    throng_world *server, *shown;
    throng_feed *feed;
    throng_replica *replica;
    throng_agent_id ids[COUNT];
} session;

static session connect_worlds(throng_world_def def, float radius, float delay)
{
    session self = {.server = world_from(def)};
    add_walkers(self.server, -5, -10, COUNT, self.ids);
    add_prey(self.server, 40, 0);
    throng_feed_def feed = throng_default_feed_def();
    throng_archetype_def kind = throng_default_archetype_def();
    feed.radius = radius;
    assert_ok(throng_feed_create(self.server, &feed, &self.feed, NULL));
    assert_ok(throng_replica_create(&def, delay, &self.replica, NULL));
    self.shown = throng_replica_world(self.replica);
    kind.animation.corpse_time = 1;
    assert_ok(throng_archetype_set(self.server, WALKER, &kind));
    add_kind(self.shown, &kind);
    return self;
}

static session connect_with(float radius, float delay) { return connect_worlds(small_world_def(COUNT), radius, delay); }

static void hang_up(session *self)
{
    throng_replica_destroy(self->replica);
    throng_feed_destroy(self->feed);
    throng_world_destroy(self->server);
}

static packet next_update(session *self, size_t budget)
{
    packet update;
    run_steps(self->server, PERIOD);
    throng_status status = throng_feed_write(self->feed, AT(0, 0, 0), update.bytes, budget, &update.size, NULL);
    assert_true((status == THRONG_OK || (status == THRONG_PARTIAL && budget < ROOM)) && update.size <= budget);
    assert_ok(throng_replica_advance(self->replica, PERIOD * STEP, NULL));
    return update;
}

static void deliver(session *self, const packet *update)
{
    assert_ok(throng_replica_apply(self->replica, update->bytes, update->size, NULL));
    throng_feed_acknowledge(self->feed, throng_replica_acknowledgement(self->replica));
}

static void exchange(session *self, size_t budget, int times)
{
    while (times--) {
        packet update = next_update(self, budget);
        deliver(self, &update);
    }
}

static void assert_in_step(const session *self)
{
    // Past the last update, where nobody moves on.
    assert_ok(throng_replica_advance(self->replica, 0.5f, NULL));
    assert_int_equal(throng_agent_count(self->shown), throng_agent_count(self->server));
    for (int i = 0; i < COUNT; i++) {
        if (!throng_agent_alive(self->server, self->ids[i])) continue;
        assert_vec3(position_of(self->shown, self->ids[i]), position_of(self->server, self->ids[i]), 0.05);
        assert_near(health_of(self->shown, self->ids[i]), health_of(self->server, self->ids[i]), 0.5);
        assert_int_equal(int_field(self->shown, self->ids[i], THRONG_AGENT_CLIP),
                         int_field(self->server, self->ids[i], THRONG_AGENT_CLIP));
    }
}

TEST(whatever_is_lost_repeated_or_late_the_next_update_brings_the_replica_level)
{
    for (dice seed = 0; seed < 4; seed++) {
        dice dice = 1000 * seed;
        session self = connect_with(500, 0);
        static packet held[8];
        memset(held, 0, sizeof held);
        for (int turn = 0; turn < 120; turn++) {
            throng_agent_id *agent = &self.ids[roll_below(&dice, COUNT)];
            throng_blow_def blow = throng_default_blow_def(roll_between(&dice, 0, 2 * WHOLE));
            if (!throng_agent_alive(self.server, *agent)) *agent = add_walker(self.server, -20, (float)turn);
            WRITE(self.server, *agent, CLIP, int32_t, (int32_t)roll_bits(&dice));
            assert_ok(throng_agent_damage(self.server, *agent, &blow));
            held[roll_below(&dice, COUNT_OF(held))] = next_update(&self, seed % 2 ? 300 : ROOM);
            const packet *arriving = &held[roll_below(&dice, COUNT_OF(held))];
            // The link is down for longer than either side keeps updates.
            if (!arriving->size || (turn > 50 && turn < 60 + UPDATE_HISTORY)) continue;
            assert_ok(throng_replica_apply(self.replica, arriving->bytes, arriving->size, NULL));
            if (roll_below(&dice, 3)) throng_feed_acknowledge(self.feed, throng_replica_acknowledgement(self.replica));
        }
        exchange(&self, ROOM, 1);
        assert_in_step(&self);
        hang_up(&self);
    }
}

TEST(a_moving_crowd_takes_under_four_bytes_each_and_is_shown_smoothly_and_found)
{
    session self = connect_with(500, 2 * PERIOD * STEP);
    exchange(&self, ROOM, 30);
    packet update = next_update(&self, ROOM);
    assert_in_range(update.size, COUNT, 4 * COUNT);
    deliver(&self, &update);
    throng_agent_id leader = self.ids[9];
    for (int frame = 0; frame < 4; frame++) {
        throng_vec3 before = position_of(self.shown, leader);
        assert_ok(throng_replica_advance(self.replica, STEP, NULL));
        assert_near(apart(position_of(self.shown, leader), before) / STEP, 3.5, 2);
    }
    throng_query_def query = throng_default_query_def(THRONG_QUERY_NEAREST, position_of(self.shown, leader));
    query.radius = 5;
    throng_hit hit = {.size = sizeof hit};
    int32_t count;
    assert_ok(throng_world_query(self.shown, &query, &hit, 1, &count, NULL));
    assert_names(hit.what, AGENT, leader);

    throng_blow_def blow = throng_default_blow_def(WHOLE);
    assert_ok(throng_agent_damage(self.server, leader, &blow));
    exchange(&self, ROOM, 1);
    throng_instance_def layout = throng_default_instance_def();
    throng_instance drawn[COUNT];
    assert_ok(throng_write_instances(self.shown, &layout, drawn, COUNT, &count, NULL));
    assert_int_equal(count, COUNT);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(drawn[i].animation == THRONG_ANIMATION_DEATH, SAME_ID(drawn[i].id, leader));
        if (!SAME_ID(drawn[i].id, leader)) assert_vec3(drawn[i].position, position_of(self.shown, drawn[i].id), 0.2);
    }
    hang_up(&self);
}

TEST(a_small_budget_takes_the_nearest_first_and_the_radius_bounds_who_is_sent)
{
    session self = connect_with(8, 0);
    exchange(&self, 128, 1);
    assert_in_range(throng_agent_count(self.shown), 3, 20);
    for (int i = 0; i < COUNT; i++)
        assert_true(!throng_agent_alive(self.shown, self.ids[i]) ||
                    vec3_length(position_of(self.server, self.ids[i])) < 3);
    exchange(&self, ROOM, 30);
    for (int i = 0; i < COUNT; i++) {
        float distance = vec3_length(position_of(self.server, self.ids[i]));
        assert_true(throng_agent_alive(self.shown, self.ids[i]) ? distance < 8.5f : distance > 7.9f);
    }
    hang_up(&self);
}

static void seal(packet *update)
{
    uint32_t checksum = thg_update_checksum(update->bytes, update->size - UPDATE_CHECKSUM_BYTES);
    for (size_t i = 0; i < UPDATE_CHECKSUM_BYTES; i++)
        update->bytes[update->size - UPDATE_CHECKSUM_BYTES + i] = (uint8_t)(checksum >> 8 * i);
}

TEST(a_damaged_update_is_refused_and_changes_nothing)
{
    session self = connect_with(500, 0);
    exchange(&self, ROOM, 5);
    const packet good = next_update(&self, ROOM);
    uint64_t hash = throng_world_hash(self.shown);
    throng_error error;
    for (size_t at = 0; at < good.size; at++) {
        packet bad = good;
        bad.bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_error(throng_replica_apply(self.replica, bad.bytes, bad.size, &error), THRONG_ERROR_FILE, &error,
                     "damaged");
        // One that is cut short, by a sender who knows the checksum.
        bad = good;
        bad.size = at;
        if (at > UPDATE_CHECKSUM_BYTES) seal(&bad);
        assert_error(throng_replica_apply(self.replica, bad.bytes, bad.size, &error), THRONG_ERROR_FILE, &error,
                     "damaged");
    }
    packet newer = good;
    newer.bytes[0]++;
    seal(&newer);
    assert_error(throng_replica_apply(self.replica, newer.bytes, newer.size, &error), THRONG_ERROR_UNSUPPORTED, &error,
                 "format 2");
    assert_true(throng_world_hash(self.shown) == hash && throng_replica_acknowledgement(self.replica) == 5);
    deliver(&self, &good);
    assert_in_step(&self);
    hang_up(&self);
}

TEST(a_replica_that_lacks_an_archetype_says_so)
{
    session self = connect_with(500, 0);
    throng_archetype_def def = dummy_def();
    WRITE(self.server, self.ids[7], ARCHETYPE, throng_archetype_id, add_kind(self.server, &def).index);
    packet update = next_update(&self, ROOM);
    throng_error error;
    assert_error(throng_replica_apply(self.replica, update.bytes, update.size, &error), THRONG_ERROR_STATE, &error,
                 "archetype 2");
    assert_int_equal(throng_agent_count(self.shown), 0);
    hang_up(&self);
}

TEST(a_feed_and_a_replica_that_are_refused_any_allocation_come_level_afterwards)
{
    bool was_refused = true;
    for (int64_t nth = 1; was_refused; nth++) {
        ledger ledger = {0};
        throng_world_def def = small_world_def(COUNT);
        def.allocator = ledger_allocator(&ledger);
        session self = connect_worlds(def, 500, 0.1f);
        WRITE(self.server, self.ids[0], SCALE, float, 2);
        ledger.refused_request = ledger.requests + nth;
        for (int round = 0; round < 2; round++) {
            packet update;
            throng_status status = throng_feed_write(self.feed, AT(0, 0, 0), update.bytes, ROOM, &update.size, NULL);
            if (status == THRONG_OK) status = throng_replica_apply(self.replica, update.bytes, update.size, NULL);
            if (status == THRONG_OK) status = throng_replica_advance(self.replica, STEP, NULL);
            assert_true(status == THRONG_OK || status == THRONG_ERROR_MEMORY);
            throng_feed_acknowledge(self.feed, throng_replica_acknowledgement(self.replica));
        }
        was_refused = ledger.requests >= ledger.refused_request;
        assert_true(was_refused || nth > 8);
        ledger.refused_request = 0;
        exchange(&self, ROOM, 2);
        assert_in_step(&self);
        hang_up(&self);
        assert_int_equal(ledger.bytes_held, 0);
    }
}

TEST(a_replica_follows_a_server_that_shifts_its_origin_and_rolls_back)
{
    session self = connect_with(5000, 0.1f);
    exchange(&self, ROOM, 5);
    throng_snapshot *snapshot = NULL;
    assert_ok(throng_world_snapshot(self.server, &snapshot));
    assert_ok(throng_world_shift_origin(self.server, (throng_vec2){1000, -2000}));
    assert_ok(throng_agents_despawn(self.server, self.ids, sizeof *self.ids, 10));
    exchange(&self, ROOM, 40);
    assert_in_step(&self);
    assert_ok(throng_world_restore(self.server, snapshot));
    exchange(&self, ROOM, 5);
    assert_in_step(&self);
    throng_snapshot_destroy(snapshot);
    hang_up(&self);
}

TEST(of_the_agents_that_are_gone_only_those_that_died_leave_corpses)
{
    session self = connect_with(500, 0);
    exchange(&self, ROOM, 2);
    throng_blow_def blow = throng_default_blow_def(2 * WHOLE);
    int32_t deaths = 0;
    for (int i = 0; i < COUNT; i++) {
        if (i % 3 == 0) assert_ok(throng_agent_damage(self.server, self.ids[i], &blow));
        if (i % 3 == 1) assert_ok(throng_agent_despawn(self.server, self.ids[i]));
        deaths += i % 3 == 0;
    }
    exchange(&self, ROOM, 1);
    assert_int_equal(self.shown->gameplay.corpses.count, deaths);
    for (int32_t i = 0; i < deaths; i++) {
        throng_agent_id dead = self.shown->gameplay.corpses.items[i].id;
        assert_int_equal(dead.index % 3, 0);
        assert_true(SAME_ID(dead, self.ids[dead.index]));
    }
    hang_up(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_is_lost_repeated_or_late_the_next_update_brings_the_replica_level),
        cmocka_unit_test(a_moving_crowd_takes_under_four_bytes_each_and_is_shown_smoothly_and_found),
        cmocka_unit_test(a_small_budget_takes_the_nearest_first_and_the_radius_bounds_who_is_sent),
        cmocka_unit_test(a_damaged_update_is_refused_and_changes_nothing),
        cmocka_unit_test(a_replica_that_lacks_an_archetype_says_so),
        cmocka_unit_test(a_feed_and_a_replica_that_are_refused_any_allocation_come_level_afterwards),
        cmocka_unit_test(a_replica_follows_a_server_that_shifts_its_origin_and_rolls_back),
        cmocka_unit_test(of_the_agents_that_are_gone_only_those_that_died_leave_corpses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
