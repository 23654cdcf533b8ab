target_sources(throng PRIVATE
    agent_fields.c agent_life.c archetype_calls.c arrays.c collider_calls.c command.c events.c inspect.c
    inspect_agent_overlays.c inspect_isolation.c inspect_level_overlays.c inspect_overlays.c inspect_why.c
    level_calls.c monitor.c placement.c registry.c settings.c stats.c step.c target_calls.c world.c)
