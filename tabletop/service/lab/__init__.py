"""The lab's use cases: planning an experiment, keeping its log, and replaying its games."""
