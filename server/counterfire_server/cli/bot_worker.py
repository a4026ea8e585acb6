"""The bots' process, logging as its node does."""

import sys

from counterfire.worker import main
from counterfire_server.monitoring.logs import name_node, start_logging

if __name__ == "__main__":
    form, level, node = sys.argv[1:]
    start_logging(form, "warning" if level == "info" else level)  # bots tell of each refused order
    name_node(node)
    main()
