target_sources(throng PRIVATE
    box_tree.c cast.c colliders.c colliders_archive.c convex.c facets.c geometry.c ground.c level.c obstacles.c
    tables.c)
