target_sources(throng PRIVATE
    agent_fields.c agent_life.c archetype_calls.c arrays.c command.c events.c level_calls.c monitor.c registry.c settings.c stats.c
    step.c target_calls.c world.c)
