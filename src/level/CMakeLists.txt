target_sources(throng PRIVATE
    box_tree.c cast.c colliders.c facets.c geometry.c ground.c level.c obstacles.c tables.c)
