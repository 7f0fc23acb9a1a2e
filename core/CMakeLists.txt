cltrack_part(core)
