target_sources(throng PRIVATE tables.c)
