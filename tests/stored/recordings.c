// Recordings: they repeat what was recorded, in each format, under any rules, through rollbacks and at any size.
#include "base/serialize/frozen_record.h"
#include "persist/recording/command_codec.h"
#include "persist/recording/format_1_commands.h"
#include "persist/recording/seek_index.h"
#include "stored/tape.h"
#include "support/allocator.h"
#include "support/fixture.h"
#include "support/monkey.h"

#include <stdio.h>

// A release's fixtures never change. `test_stored_recordings FILE` writes one in the latest format.
#define FIXTURES "tests/stored/fixtures/"
enum { VERSION_AT = 8, SAMPLE_STEPS = 20, SAMPLE_KEY_FRAME_INTERVAL = 8, SNAPSHOTS = 5 };

static uint64_t seed_count(void)
{
    const char *given = getenv("THRONG_TEST_SEEDS");
    return given ? strtoull(given, NULL, 10) : 8;
}

static throng_status try_replay(const uint8_t *data, size_t size, throng_replay **replay, throng_error *error)
{
    throng_world_def def = small_world_def(1);
    return throng_replay_create(&def, data, size, replay, error);
}

static throng_replay *replay_of(bytes tape)
{
    throng_replay *replay;
    throng_error error;
    assert_that(try_replay(tape.data, tape.size, &replay, &error) == THRONG_OK, "%s", error.message);
    return replay;
}

static throng_replay_info info_of(const throng_replay *replay)
{
    throng_replay_info info = {.size = sizeof info};
    assert_ok(throng_replay_get_info(replay, &info, NULL));
    return info;
}

static uint64_t hash_of(const throng_replay *replay) { return throng_world_hash(throng_replay_world(replay)); }

static void play_to_end(throng_replay *replay)
{
    throng_error error;
    throng_status status = THRONG_OK;
    while (status == THRONG_OK) status = throng_replay_step(replay, &error);
    assert_that(status == THRONG_ERROR_NOT_FOUND, "%s", error.message);
    assert_int_equal(info_of(replay).position, info_of(replay).steps);
}

static void start_recording(throng_world *world, bytes *tape, int32_t key_frame_interval)
{
    throng_recording_def def = recording_to(tape);
    def.key_frame_interval = key_frame_interval;
    assert_ok(throng_world_start_recording(world, &def));
}

// The hash that the recorded world had at each position from 1, for a recording with a hash after every step.
static uint64_t *recorded_hashes(bytes tape)
{
    uint64_t *hashes = calloc((size_t)count_chunks(tape, CHUNK_STEP) + 1, sizeof *hashes);
    int32_t position = 0;
    FOR_EACH_CHUNK(each, tape)
    {
        position += each.kind == CHUNK_STEP;
        if (each.kind == CHUNK_HASH) hashes[position] = first_number(tape, each, sizeof *hashes);
    }
    return hashes;
}

// A short recording with every kind of chunk. Its first call spawns an agent, which a call after step 3 moves.
static bytes record_sample(void)
{
    bytes tape = {0};
    throng_world *world = small_world(4);
    throng_snapshot *snapshot = NULL;
    add_prey(world, 9, 9);
    start_recording(world, &tape, SAMPLE_KEY_FRAME_INTERVAL);
    throng_agent_id walker = add_walker(world, 1, 1);
    run_steps(world, 3);
    assert_ok(throng_agent_relocate(world, walker, (throng_vec3){2, 0, 0}, 0));
    run_steps(world, 2);
    assert_ok(throng_world_snapshot(world, &snapshot));
    for (int round = 0; round < 3; round++) {
        assert_ok(throng_world_restore(world, snapshot));
        run_steps(world, 5);
    }
    throng_snapshot_destroy(snapshot);
    snapshot = NULL;
    assert_ok(throng_world_snapshot(world, &snapshot));
    throng_snapshot_destroy(snapshot);
    assert_ok(throng_world_stop_recording(world));
    throng_world_destroy(world);
    return tape;
}

// Records a monkey's calls, among random snapshots, restores and loads. Some snapshots are older than the recording.
static bytes record_monkey(uint64_t seed, int32_t calls, int32_t key_frame_interval, int32_t rollback_one_in)
{
    bytes tape = {0}, saved = {0};
    throng_world_def def = small_world_def(MONKEY_CAPACITY);
    def.seed = seed;
    throng_world *world;
    assert_ok(throng_world_create(&def, &world, NULL));
    throng_snapshot *snapshots[SNAPSHOTS] = {0};
    monkey ape = {.dice = ~seed << 32};
    dice choices = seed << 32;
    for (const int32_t unrecorded = seed % 2 ? 40 : 0; ape.calls < calls;) {
        if (ape.calls == unrecorded) start_recording(world, &tape, key_frame_interval);
        monkey_call(&ape, world);
        while (ape.calls > MONKEY_OPENING && roll_below(&choices, rollback_one_in) == 0) {
            throng_snapshot **snapshot = &snapshots[roll_below(&choices, SNAPSHOTS)];
            const int32_t choice = roll_below(&choices, 20);
            if (choice < 9 || !*snapshot) {
                assert_ok(throng_world_snapshot(world, snapshot));
            } else if (choice < 16) {
                assert_ok(throng_world_restore(world, *snapshot));
            } else if (choice < 18) {
                throng_snapshot_destroy(*snapshot);
                *snapshot = NULL;
            } else if (choice < 19 || !saved.data) {
                free(saved.data);
                saved = save_of(world);
            } else {
                assert_ok(throng_world_load(world, saved.data, saved.size));
            }
        }
    }
    assert_ok(throng_world_stop_recording(world));
    throng_world_destroy(world);
    free(saved.data);
    return tape;
}

// Plays a recording through, and then seeks about in it. Each position must have the recorded world's hash.
static void assert_repeats(bytes tape, int seeks)
{
    uint64_t *hashes = recorded_hashes(tape);
    throng_replay *replay = replay_of(tape);
    const throng_replay_info info = info_of(replay);
    throng_error error;
    assert_true(info.whole && info.hashes == info.steps + 1);
    for (int64_t position = 1; position <= info.steps; position++) {
        assert_that(throng_replay_step(replay, &error) == THRONG_OK, "%s", error.message);
        assert_int_equal(hash_of(replay), hashes[position]);
    }
    assert_error(throng_replay_step(replay, &error), THRONG_ERROR_NOT_FOUND, &error, "ends");
    for (dice dice = tape.size; seeks--;) {
        int64_t position = 1 + roll_below(&dice, (int32_t)info.steps);
        assert_that(throng_replay_seek(replay, position, &error) == THRONG_OK, "%s", error.message);
        assert_int_equal(hash_of(replay), hashes[position]);
    }
    assert_int_equal(info_of(replay).skipped_calls, 0);
    throng_replay_destroy(replay);
    free(hashes);
}

static void note_opcodes(bytes tape, bool seen[OPCODE_LIMIT])
{
    FOR_EACH_CHUNK(each, tape)
    if (each.kind == CHUNK_COMMAND) seen[first_number(tape, each, sizeof(uint32_t))] = true;
}

TEST(a_recording_repeats_every_kind_of_call)
{
    bool seen[OPCODE_LIMIT] = {[OP_STEP] = true, [OP_ADVANCE] = true};
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        bytes tape = record_monkey(seed, 750, 100, 100);
        note_opcodes(tape, seen);
        assert_repeats(tape, 4);
        free(tape.data);
    }
    for (uint32_t opcode = 0; opcode < OPCODE_LIMIT; opcode++)
        assert_that(seen[opcode] == thg_find_command_kind(opcode, &(command_kind){0}),
                    "the monkey never gets command %u through", opcode);
}

TEST(random_snapshots_restores_and_loads_replay_and_seek_under_any_rules)
{
    static const int32_t key_frame_intervals[] = {0, 7, 40};
    int32_t counts[CHUNK_RESTORE_FROM_SAVE + 1] = {0};
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        bytes tape = record_monkey(seed + 100, 200, key_frame_intervals[seed % 3], 3);
        FOR_EACH_CHUNK(each, tape) counts[each.kind]++;
        assert_repeats(tape, 10);
        claim_other_rules(&tape);
        assert_repeats(tape, 5);
        free(tape.data);
    }
    for (int kind = CHUNK_LOAD; kind < COUNT_OF(counts); kind++) assert_that(counts[kind], "no chunk of kind %d", kind);
    assert_true(counts[CHUNK_LOAD] > counts[CHUNK_END]);
}

// As rollback netcode does, each frame restores one of the last few snapshots, and runs those steps again.
TEST(a_rollback_takes_a_few_bytes_and_the_replay_no_more_memory_than_the_game)
{
    enum { FRAMES = 300, RING = 8, WALKERS = 300, DEPTH = 3 };
    bytes tape = {0};
    throng_world *world = small_world(WALKERS);
    add_walkers(world, 0, 0, WALKERS, NULL);
    add_prey(world, 40, 40);
    start_recording(world, &tape, 501);
    throng_snapshot *ring[RING] = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        const int first = frame < DEPTH ? frame : frame - DEPTH;
        if (first < frame) assert_ok(throng_world_restore(world, ring[first % RING]));
        for (int step = first; step <= frame; step++) {
            // Some games make each snapshot afresh.
            if (step % 2) throng_snapshot_destroy(ring[step % RING]), ring[step % RING] = NULL;
            assert_ok(throng_world_snapshot(world, &ring[step % RING]));
            run_steps(world, 1);
        }
    }
    const uint64_t game_bytes = stats_of(world).memory_bytes;
    assert_ok(throng_world_stop_recording(world));
    assert_int_equal(count_chunks(tape, CHUNK_KEY_FRAME), 2);
    assert_in_range(count_chunks(tape, CHUNK_RESTORE_FROM_SAVE), 1, 2 * DEPTH);
    assert_int_equal(count_chunks(tape, CHUNK_RESTORE) + count_chunks(tape, CHUNK_RESTORE_FROM_SAVE), FRAMES - DEPTH);
    throng_replay *replay = replay_of(tape);
    // The replay itself holds a seek index and the layouts of arguments.
    while (throng_replay_step(replay, NULL) == THRONG_OK)
        assert_true(stats_of(throng_replay_world(replay)).memory_bytes < game_bytes + 65536);
    assert_int_equal(hash_of(replay), throng_world_hash(world));
    throng_replay_destroy(replay);
    throng_world_destroy(world);
    free(tape.data);
}

// Under the rules that a fixture was made with, the replay checks the hash of every step.
TEST(the_fixtures_play_to_their_ends)
{
    static const struct {
        const char *path;
        int32_t opcodes;
    } fixtures[] = {{FIXTURES "1.recording", 11}, {FIXTURES "1.every-call.recording", 54}, {FIXTURES "2.recording", 2}};
    for (int i = 0; i < COUNT_OF(fixtures); i++) {
        bytes tape = bytes_of_file(fixtures[i].path);
        bool seen[OPCODE_LIMIT] = {0};
        int32_t opcodes = 0;
        note_opcodes(tape, seen);
        for (int opcode = 0; opcode < OPCODE_LIMIT; opcode++) opcodes += seen[opcode];
        assert_int_equal(opcodes, fixtures[i].opcodes);
        throng_replay *replay = replay_of(tape);
        play_to_end(replay);
        const throng_replay_info info = info_of(replay);
        assert_true(info.whole && info.rules_version == 1 && info.checks_hashes == (throng_rules_version() == 1));
        assert_true(info.skipped_calls <= (info.checks_hashes ? 0 : count_chunks(tape, CHUNK_COMMAND) / 2));
        throng_replay_destroy(replay);
        free(tape.data);
    }
}

// Returns the steps of a recording that is cut to `size` bytes, or -1 if it is refused. Past `known_steps`, it plays.
static int64_t steps_before_cut(bytes tape, size_t size, int64_t known_steps)
{
    // A block of its own size lets the sanitizer see any read past the cut.
    uint8_t *part = memcpy(malloc(size + !size), tape.data, size);
    throng_replay *replay;
    throng_error error;
    throng_replay_info info = {.steps = -1};
    if (try_replay(part, size, &replay, &error) == THRONG_OK) info = info_of(replay);
    if (!replay) assert_mentions(error.message, "cut off");
    assert_true(!info.whole && info.steps >= known_steps);
    if (info.steps > known_steps) assert_ok(throng_replay_seek(replay, info.steps, NULL));
    throng_replay_destroy(replay);
    free(part);
    return info.steps;
}

TEST(a_recording_plays_up_to_a_cut_and_is_refused_when_changed_or_newer)
{
    bytes tapes[] = {bytes_of_file(FIXTURES "1.recording"), record_sample()};
    for (int i = 0; i < COUNT_OF(tapes); i++) {
        const bytes tape = tapes[i];
        throng_replay *replay;
        throng_error error;
        int64_t steps = -1;
        chunk within = chunk_at(tape, RECORDING_HEADER_BYTES);
        for (size_t at = 0; at < tape.size; at++) {
            if (at == within.end) within = chunk_at(tape, at);
            // The middle of a long chunk is sampled.
            if (at > within.offset + 64 && at + 64 < within.end && at % 251) continue;
            steps = steps_before_cut(tape, at, steps);
            tape.data[at] ^= (uint8_t)(1 << at % 8);
            assert_true(try_replay(tape.data, tape.size, &replay, NULL) > THRONG_PARTIAL);
            tape.data[at] ^= (uint8_t)(1 << at % 8);
        }
        assert_int_equal(steps, SAMPLE_STEPS);
        tape.data[VERSION_AT] = 9;
        assert_error(try_replay(tape.data, tape.size, &replay, &error), THRONG_ERROR_UNSUPPORTED, &error,
                     "format 9, and this version reads up to 2");
        free(tape.data);
    }
}

TEST(a_recording_that_lacks_a_layout_or_a_snapshot_is_damaged)
{
    static const chunk_kind removed[] = {CHUNK_RULES, CHUNK_LOAD, CHUNK_ARGUMENT_LAYOUT, CHUNK_TAKE_SNAPSHOT};
    for (int i = 0; i < COUNT_OF(removed); i++) {
        bytes tape = record_sample();
        remove_chunk(&tape, find_chunk(tape, removed[i]));
        throng_replay *replay;
        throng_error error;
        throng_status status = try_replay(tape.data, tape.size, &replay, &error);
        while (status == THRONG_OK) status = throng_replay_step(replay, &error);
        assert_error(status, THRONG_ERROR_FILE, &error, "damaged");
        throng_replay_destroy(replay);
        free(tape.data);
    }
}

TEST(a_replay_names_the_first_step_that_differs)
{
    bytes tape = record_sample();
    throng_replay *replay = replay_of(tape);
    throng_error error;
    assert_ok(throng_replay_seek(replay, 6, NULL));
    add_walker(throng_replay_world(replay), 1, 1);
    assert_error(throng_replay_step(replay, &error), THRONG_ERROR_DIVERGED, &error, "at step 7");
    throng_replay_destroy(replay);
    free(tape.data);
}

TEST(a_recording_from_other_rules_skips_calls_and_returns_to_each_key_frame)
{
    bytes tape = record_sample();
    uint64_t *hashes = recorded_hashes(tape);
    // Without its spawn the world drifts, and the call that moves the agent no longer applies.
    remove_chunk(&tape, find_chunk(tape, CHUNK_COMMAND));
    throng_replay *replay = replay_of(tape);
    assert_true(info_of(replay).checks_hashes && info_of(replay).rules_version == throng_rules_version());
    assert_int_equal(throng_replay_step(replay, NULL), THRONG_ERROR_DIVERGED);
    throng_replay_destroy(replay);

    claim_other_rules(&tape);
    replay = replay_of(tape);
    assert_true(!info_of(replay).checks_hashes && info_of(replay).rules_version == throng_rules_version() + 1);
    for (int64_t position = 1; position <= SAMPLE_STEPS; position++) {
        assert_ok(throng_replay_step(replay, NULL));
        assert_int_equal(hash_of(replay) == hashes[position], position >= SAMPLE_KEY_FRAME_INTERVAL);
        assert_int_equal(info_of(replay).skipped_calls, position > 3);
    }
    // A second drift ends at the second key frame.
    const int64_t second = SAMPLE_KEY_FRAME_INTERVAL + SAMPLE_KEY_FRAME_INTERVAL;
    assert_ok(throng_replay_seek(replay, second - 1, NULL));
    add_walker(throng_replay_world(replay), 5, 5);
    assert_ok(throng_replay_step(replay, NULL));
    assert_int_equal(hash_of(replay), hashes[second]);
    throng_replay_destroy(replay);
    free(hashes);
    free(tape.data);
}

TEST(an_unknown_call_is_an_error_under_these_rules_and_skipped_under_others)
{
    bytes tape = record_sample();
    const uint32_t call[8] = {OPCODE_LIMIT + 1};
    insert_chunk(&tape, find_chunk(tape, CHUNK_STEP).offset, CHUNK_COMMAND, call, sizeof call);
    throng_replay *replay = replay_of(tape);
    throng_error error;
    assert_error(throng_replay_step(replay, &error), THRONG_ERROR_UNSUPPORTED, &error, "later version");
    throng_replay_destroy(replay);
    claim_other_rules(&tape);
    replay = replay_of(tape);
    play_to_end(replay);
    assert_int_equal(info_of(replay).skipped_calls, 1);
    throng_replay_destroy(replay);
    free(tape.data);
}

// The call is from a made-up version whose target def has three fields, in another order, one of which is now gone.
TEST(a_def_that_has_grown_takes_the_defaults_for_its_new_fields)
{
    static const record_field fields[] = {F32_AT(0, "radius"), I32_AT(4, "gone"), ARRAY_AT(8, "position", F32, 12)};
    static const record_type old_def = FROZEN_TYPE(20, fields);
    const struct {
        uint32_t opcode, subject[2], arguments_size;
        float radius;
        int32_t gone;
        throng_vec3 position;
        uint32_t empty_arrays[4];
    } call = {OP_CREATE_TARGET, .arguments_size = 20, .radius = 1.25f, .gone = 7, .position = {3, 0, 4}};
    uint8_t layout[256];
    byte_stream stream = {.sink = layout, .size = sizeof layout};
    stream_number(&stream, OP_CREATE_TARGET, 4);
    thg_record_write_description(&stream, &old_def);

    bytes tape = {0};
    throng_world *world = small_world(1);
    start_recording(world, &tape, 0);
    insert_chunk(&tape, tape.size, CHUNK_ARGUMENT_LAYOUT, layout, stream.position);
    insert_chunk(&tape, tape.size, CHUNK_COMMAND, &call, sizeof call);
    throng_replay *replay = replay_of(tape);
    play_to_end(replay);

    throng_target_def expected = throng_default_target_def();
    expected.radius = call.radius;
    expected.position = call.position;
    throng_world *twin = small_world(1);
    assert_ok(throng_target_create(twin, &expected, NULL));
    assert_int_equal(hash_of(replay), throng_world_hash(twin));
    throng_replay_destroy(replay);
    throng_world_destroy(twin);
    throng_world_destroy(world);
    free(tape.data);
}

static void assert_rows_are_stored(const throng_param_table *table, const record_type *type)
{
    static const char unstored[] = " size reserved reserved_2 vertices vertex_stride indices heights progress ";
    for (const throng_param *row = table->rows; row < table->rows + table->count; row++) {
        if (row->type == THRONG_PARAM_GROUP) assert_rows_are_stored(row->table, &(record_type){0});
        char word[THRONG_NAME_SIZE];
        (void)snprintf(word, sizeof word, " %s ", row->name);
        bool is_known = row->type != THRONG_PARAM_OPAQUE || strstr(unstored, word);
        for (int32_t i = 0; i < type->field_count; i++) {
            const record_field *field = &type->fields[i];
            is_known |= field->offset == row->offset && field->size % (field->nested ? field->nested->size : 4) == 0;
        }
        assert_that(is_known, "recordings lose %s.%s; give it a type in command_codec.c", table->name, row->name);
    }
}

TEST(every_argument_of_every_command_is_stored)
{
    for (uint32_t opcode = 0; opcode < OPCODE_LIMIT; opcode++) {
        command_kind kind;
        argument_type arguments;
        if (!thg_find_command_kind(opcode, &kind) || !kind.table) continue;
        thg_argument_type_init(&arguments, &kind);
        assert_rows_are_stored(kind.table, &arguments.type);
    }
}

// A row that is renamed would silently take its default in every old recording, where no hash of other rules can tell.
TEST(every_argument_of_format_1_still_has_its_field)
{
    static uint8_t bytes[1 << 16];
    int32_t layouts = 0;
    for (uint32_t opcode = 0; opcode < OPCODE_LIMIT; opcode++) {
        const record_type *frozen = thg_format_1_argument_type(opcode);
        if (!frozen) continue;
        command_kind kind;
        argument_type today;
        record_description description;
        assert_true(thg_find_command_kind(opcode, &kind) && kind.table);
        thg_argument_type_init(&today, &kind);
        thg_record_write_description(&(byte_stream){.sink = bytes, .size = sizeof bytes}, frozen);
        assert_true(thg_record_read_description(&(byte_stream){bytes, .size = sizeof bytes}, &description));
        assert_that(thg_record_match(&description, &today.type).shared_fields == description.named_count,
                    "%s has lost a field that format 1 stores", kind.table->name);
        layouts++;
    }
    assert_int_equal(layouts, 40);
}

TEST(no_address_in_a_def_reaches_a_recording)
{
    static const throng_vec3 vertices[2][3] = {{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}, {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}};
    static const uint32_t indices[] = {0, 1, 2};
    bytes tapes[2] = {0};
    for (int i = 0; i < 2; i++) {
        throng_world *world = small_world(1);
        throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_MESH);
        def.vertices = vertices[i], def.vertex_count = 3, def.indices = indices, def.triangle_count = 1;
        start_recording(world, &tapes[i], 0);
        assert_ok(throng_world_add_collider(world, &def, NULL));
        run_steps(world, 1);
        assert_ok(throng_world_stop_recording(world));
        throng_world_destroy(world);
    }
    assert_repeats(tapes[0], 0);
    assert_int_equal(tapes[0].size, tapes[1].size);
    assert_memory_equal(tapes[0].data, tapes[1].data, tapes[0].size);
    for (int i = 0; i < 2; i++) free(tapes[i].data);
}

TEST(the_seek_index_finds_the_last_save_before_any_position)
{
    enum { STEPS = 3000 };
    static seek_point expected[STEPS + 1];
    static seek_index index;
    bytes tape = bytes_of_file(FIXTURES "1.recording");
    tape.data[VERSION_AT] = (uint8_t)thg_recording_format.version;
    tape.size = RECORDING_HEADER_BYTES;
    dice dice = 1;
    // The index never reads a save, so these are empty.
    for (int64_t position = 0; position < STEPS;) {
        const bool is_first = tape.size == RECORDING_HEADER_BYTES;
        const int32_t choice = is_first ? 0 : roll_below(&dice, 4);
        const uint64_t offset = tape.size;
        insert_chunk(&tape, offset, choice == 0 ? CHUNK_LOAD : choice == 1 ? CHUNK_KEY_FRAME : CHUNK_STEP, "", 0);
        const seek_point point = {chunk_at(tape, offset), position};
        position += point.save.kind == CHUNK_STEP;
        if (point.save.kind == CHUNK_STEP) continue;
        thg_seek_index_add(&index, point);
        for (int64_t later = position + (choice == 0 && !is_first); later <= STEPS; later++) expected[later] = point;
    }
    assert_true(index.thinnings > 2);
    chunk_reader reader;
    assert_ok(thg_chunk_reader_open(&reader, (recording_source){.bytes = tape.data, .size = tape.size}, NULL, NULL));
    for (int64_t position = 0; position <= STEPS; position++) {
        seek_point found;
        assert_ok(thg_seek_index_find(&index, &reader, tape.size, position, &found, NULL));
        assert_int_equal(found.save.offset, expected[position].save.offset);
        assert_int_equal(found.position, expected[position].position);
    }
    free(tape.data);
}

// A recording as a read hook shows it: `tape`, with `copies` of the chunk `filler` inserted at `split`.
typedef struct padded_tape {
    bytes tape, filler;
    uint64_t split, copies;
    int64_t reads, failing_read; // Counted from 1.
    int closes;
} padded_tape;

static uint64_t padded_size(const padded_tape *self) { return self->tape.size + self->copies * self->filler.size; }

// A replay never reads across the end of a chunk, so each read lies within one part.
static throng_bool read_padded(uint64_t offset, void *into, size_t size, void *context)
{
    padded_tape *self = context;
    const uint64_t padding = self->copies * self->filler.size;
    const bool is_filler = offset >= self->split && offset < self->split + padding;
    const bytes *part = is_filler ? &self->filler : &self->tape;
    if (offset >= self->split) offset = is_filler ? (offset - self->split) % self->filler.size : offset - padding;
    assert_true(offset + size <= part->size);
    if (++self->reads == self->failing_read) return false;
    memcpy(into, part->data + offset, size);
    return true;
}

static void close_padded(void *context) { ((padded_tape *)context)->closes++; }

static throng_status open_padded(padded_tape *self, throng_replay **replay, throng_error *error)
{
    throng_world_def def = small_world_def(1);
    return throng_replay_open(&def, &(throng_read_hook){padded_size(self), read_padded, close_padded, self}, replay,
                              error);
}

TEST(a_recording_of_more_than_4_gib_plays_and_seeks_in_little_memory)
{
    enum { FILLER_BYTES = 1 << 18 };
    padded_tape padded = {.tape = record_sample(), .copies = (UINT64_C(1) << 32) / FILLER_BYTES};
    uint64_t *hashes = recorded_hashes(padded.tape);
    // The filler is the first save again, as a key frame. Bytes after a save's end are ignored.
    const chunk first = find_chunk(padded.tape, CHUNK_LOAD);
    uint8_t *save = calloc(1, FILLER_BYTES);
    assert_true(first.size <= FILLER_BYTES);
    memcpy(save, padded.tape.data + first.offset + CHUNK_HEADER_BYTES, first.size);
    insert_chunk(&padded.filler, 0, CHUNK_KEY_FRAME, save, FILLER_BYTES);
    padded.split = first.end;
    assert_true(padded_size(&padded) > UINT32_MAX);

    throng_replay *replay;
    assert_ok(open_padded(&padded, &replay, NULL));
    play_to_end(replay);
    for (int64_t position = SAMPLE_STEPS; position > 0; position--) {
        assert_ok(throng_replay_seek(replay, position, NULL));
        assert_int_equal(hash_of(replay), hashes[position]);
    }
    assert_true(stats_of(throng_replay_world(replay)).memory_bytes < UINT64_C(4) * FILLER_BYTES);
    throng_replay_destroy(replay);
    assert_int_equal(padded.closes, 1);
    free(save);
    free(hashes);
    free(padded.filler.data);
    free(padded.tape.data);
}

TEST(a_replay_whose_input_fails_says_so_and_goes_on_when_asked_again)
{
    const bytes tape = record_sample();
    uint64_t *hashes = recorded_hashes(tape);
    for (int64_t nth = 1, reads = 1; nth <= reads; nth++) {
        padded_tape input = {.tape = tape, .failing_read = nth};
        throng_replay *replay;
        throng_error error;
        throng_status status = open_padded(&input, &replay, &error);
        while (status == THRONG_OK) status = throng_replay_step(replay, &error);
        if (input.reads >= nth) assert_error(status, THRONG_ERROR_FILE, &error, "cannot be read");
        if (replay) play_to_end(replay);
        if (replay) assert_int_equal(hash_of(replay), hashes[SAMPLE_STEPS]);
        const int closes = replay != NULL;
        throng_replay_destroy(replay);
        assert_int_equal(input.closes, closes);
        reads = input.reads + 1;
    }
    free(hashes);
    free(tape.data);
}

TEST(a_replay_that_is_refused_memory_goes_on_when_asked_again)
{
    bytes tapes[] = {bytes_of_file(FIXTURES "1.recording"), record_sample()};
    for (int i = 0; i < COUNT_OF(tapes); i++) {
        for (int64_t nth = 1, requests = 1; nth <= requests; nth++) {
            ledger ledger = {.refused_request = nth};
            throng_world_def def = small_world_def(1);
            def.allocator = ledger_allocator(&ledger);
            throng_replay *replay;
            throng_error error;
            throng_status status = throng_replay_create(&def, tapes[i].data, tapes[i].size, &replay, &error);
            while (status == THRONG_OK) status = throng_replay_step(replay, &error);
            if (replay && status == THRONG_ERROR_MEMORY) play_to_end(replay);
            assert_that(status == THRONG_ERROR_MEMORY || status == THRONG_ERROR_NOT_FOUND, "request %d: %s", (int)nth,
                        error.message);
            throng_replay_destroy(replay);
            assert_int_equal(ledger.bytes_held, 0);
            requests = ledger.requests + 1 > requests ? ledger.requests + 1 : requests;
        }
        free(tapes[i].data);
    }
}

TEST(a_recording_that_is_refused_memory_says_so_and_the_game_goes_on)
{
    throng_status status = THRONG_ERROR_MEMORY;
    for (int64_t nth = 1; status != THRONG_OK; nth++) {
        ledger ledger = {0};
        bytes tape = {0};
        throng_world_def def = small_world_def(1);
        def.allocator = ledger_allocator(&ledger);
        throng_world *world = world_from(def);
        throng_recording_def recording = recording_to(&tape);
        ledger.refused_request = ledger.requests + nth;
        status = throng_world_start_recording(world, &recording);
        assert_true(status == THRONG_ERROR_MEMORY || (status == THRONG_OK && nth > 2));
        ledger.refused_request = 0;
        add_courtyard(world, 0);
        run_steps(world, 1);
        assert_int_equal(throng_world_stop_recording(world), status == THRONG_OK ? THRONG_OK : THRONG_ERROR_STATE);
        throng_world_destroy(world);
        assert_int_equal(ledger.bytes_held, 0);
        free(tape.data);
    }
}

static throng_bool write_a_little(const void *data, size_t size, void *calls_left)
{
    (void)data;
    (void)size;
    return --*(int *)calls_left > 0;
}

TEST(a_recording_whose_output_fails_ends_and_the_game_goes_on)
{
    throng_world *world = small_world(1);
    int calls_left = 5;
    throng_recording_def def = throng_default_recording_def();
    def.output = (throng_write_hook){write_a_little, &calls_left};
    assert_ok(throng_world_start_recording(world, &def));
    assert_refused(world, throng_world_start_recording(world, &def), THRONG_ERROR_STATE, "already");
    run_steps(world, 10);
    assert_int_equal(calls_left, 0);
    assert_refused(world, throng_world_stop_recording(world), THRONG_ERROR_FILE, "output failed");
    throng_world_destroy(world);
}

TEST(a_save_carries_the_version_of_its_rules)
{
    throng_world *world = small_world(1);
    bytes own = save_of(world), first = bytes_of_file(FIXTURES "1.world");
    uint32_t version = 0;
    throng_error error;
    assert_ok(throng_save_rules_version(own.data, own.size, &version, NULL));
    assert_int_equal(version, throng_rules_version());
    assert_ok(throng_save_rules_version(first.data, first.size, &version, NULL));
    assert_int_equal(version, 1);
    assert_error(throng_save_rules_version(own.data, own.size - 1, &version, &error), THRONG_ERROR_FILE, &error,
                 "cut off");
    throng_world_destroy(world);
    free(own.data);
    free(first.data);
}

static int write_fixture(const char *path)
{
    bytes tape = record_sample();
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(tape.data, 1, tape.size, file) == tape.size;
    free(tape.data);
    return file && fclose(file) == 0 && is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    if (argc == 2) return write_fixture(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_repeats_every_kind_of_call),
        cmocka_unit_test(random_snapshots_restores_and_loads_replay_and_seek_under_any_rules),
        cmocka_unit_test(a_rollback_takes_a_few_bytes_and_the_replay_no_more_memory_than_the_game),
        cmocka_unit_test(the_fixtures_play_to_their_ends),
        cmocka_unit_test(a_recording_plays_up_to_a_cut_and_is_refused_when_changed_or_newer),
        cmocka_unit_test(a_recording_that_lacks_a_layout_or_a_snapshot_is_damaged),
        cmocka_unit_test(a_replay_names_the_first_step_that_differs),
        cmocka_unit_test(a_recording_from_other_rules_skips_calls_and_returns_to_each_key_frame),
        cmocka_unit_test(an_unknown_call_is_an_error_under_these_rules_and_skipped_under_others),
        cmocka_unit_test(a_def_that_has_grown_takes_the_defaults_for_its_new_fields),
        cmocka_unit_test(every_argument_of_every_command_is_stored),
        cmocka_unit_test(every_argument_of_format_1_still_has_its_field),
        cmocka_unit_test(no_address_in_a_def_reaches_a_recording),
        cmocka_unit_test(the_seek_index_finds_the_last_save_before_any_position),
        cmocka_unit_test(a_recording_of_more_than_4_gib_plays_and_seeks_in_little_memory),
        cmocka_unit_test(a_replay_whose_input_fails_says_so_and_goes_on_when_asked_again),
        cmocka_unit_test(a_replay_that_is_refused_memory_goes_on_when_asked_again),
        cmocka_unit_test(a_recording_that_is_refused_memory_says_so_and_the_game_goes_on),
        cmocka_unit_test(a_recording_whose_output_fails_ends_and_the_game_goes_on),
        cmocka_unit_test(a_save_carries_the_version_of_its_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
