"""Runs Counterfire and Colyseus by turns on the same loads, and says which targets are met."""

from measuring.command import Parser, machine, publish
from measuring.comparison import LOADS, PEER, compare
from measuring.runs import OWN_COUNTERFIRE, printed_by


def main() -> None:
    parser = Parser(__doc__, list(LOADS), list(LOADS))
    parser.add_argument("--counterfire", metavar="PROGRAM", help="in place of this Python's own")
    options = parser.read()
    ours = [options.counterfire] if options.counterfire else OWN_COUNTERFIRE
    publish(
        lambda: machine(ours) | {"Node": printed_by(["node", "--version"])},
        (compare(name, LOADS[name], ours, PEER, options.rounds) for name in options.names),
        options.json,
    )


if __name__ == "__main__":
    main()
