target_sources(throng PRIVATE
    agent_fields.c agent_life.c agent_writes.c archetype_calls.c arrays.c bake_calls.c check.c collider_calls.c
    command.c compare.c cut_off.c device_calls.c events.c feed.c inspect.c inspect_agent_overlays.c inspect_isolation.c
    inspect_level_overlays.c inspect_overlays.c inspect_play_overlays.c inspect_why.c instance_buffer.c instances.c
    level_calls.c modifier_calls.c monitor.c order_calls.c origin.c play_calls.c play_reads.c rebake_queue.c recorder.c
    registry.c replay.c replica.c replica_agents.c routes.c save.c settings.c settling.c snapshot.c state.c stats.c
    step.c target_calls.c updates.c world.c)
