target_sources(throng PRIVATE)
