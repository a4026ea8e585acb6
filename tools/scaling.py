"""Measures how the costs of this Python's Counterfire grow, and says which targets are met."""

from measuring import growth
from measuring.command import Parser, machine, publish
from measuring.report import Finding
from measuring.runs import OWN_COUNTERFIRE
from measuring.soak import MINUTES, soak

QUICK = {
    "matches": growth.matches,
    "ground": growth.ground,
    "age": growth.age,
    "workers": growth.workers,
}
MOST_MINUTES = 120  # Redis keeps every match that ends


def main() -> None:
    parser = Parser(__doc__, [*QUICK, "soak"], list(QUICK))
    words = f"of the soak (default: {MINUTES})"
    parser.add_argument("--minutes", type=float, default=MINUTES, help=words)
    options = parser.read()
    if not 0.1 <= options.minutes <= MOST_MINUTES:
        parser.error(f"--minutes must be from 0.1 to {MOST_MINUTES}.")

    def measure(name: str) -> Finding:
        return soak(options.minutes) if name == "soak" else QUICK[name](options.rounds)

    publish(lambda: machine(OWN_COUNTERFIRE), map(measure, options.names), options.json)


if __name__ == "__main__":
    main()
