cltrack_part(registry)
