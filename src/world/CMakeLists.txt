target_sources(throng PRIVATE
    agent_fields.c agent_life.c archetype_calls.c arrays.c check.c collider_calls.c command.c compare.c
    device_calls.c events.c inspect.c inspect_agent_overlays.c inspect_isolation.c inspect_level_overlays.c
    inspect_overlays.c inspect_play_overlays.c inspect_why.c instances.c level_calls.c monitor.c play_calls.c
    play_reads.c recorder.c registry.c replay.c save.c settings.c snapshot.c state.c stats.c step.c target_calls.c
    world.c)
