#!lua flags=allow-oom
-- It does nothing, but is declared to write, so a Redis that takes no writes refuses it.
return 1
