"""The `veteran` bot. `commander` gives each unit a job, and the other modules are the jobs."""
