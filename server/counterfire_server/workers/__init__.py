"""Several nodes on one port of one machine, under a supervisor."""
