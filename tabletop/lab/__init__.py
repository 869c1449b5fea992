"""What the lab and the arena ask, and what their games show. Nothing here plays or stores one."""
