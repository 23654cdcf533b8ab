target_sources(throng PRIVATE
    colliders.c level.c)
