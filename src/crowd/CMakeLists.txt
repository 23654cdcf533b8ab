target_sources(throng PRIVATE
    agents.c archetype_table.c archetypes.c crowd.c goal_choice.c grid.c grid_sort.c motion.c readout.c survey.c
    targets.c turns.c)
