"""The commands and their options. Each imports what it needs when run, to keep start-up quick."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from counterfire_server.cli.admin import admin
from counterfire_server.cli.loadtest import loadtest
from counterfire_server.cli.odds import odds
from counterfire_server.cli.options import ContentFolder, Json
from counterfire_server.cli.output import CommandError, console, report

app = typer.Typer(
    help="Simultaneous-turn battles in the fog of war.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(odds, name="odds")
app.add_typer(admin, name="admin")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from counterfire_engine import is_compiled

        engine = "compiled" if is_compiled() else "interpreted"
        print(f"counterfire {version('counterfire')} ({engine} engine)")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


# Its flags are made from the settings, which no other command should wait to import.
@app.command(
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def serve(context: typer.Context) -> None:
    """Serve the game and its page."""
    from counterfire_server.cli.flags import read_flags

    flags = read_flags(context.args)

    from counterfire_server.cli.serve import run_server

    run_server(**flags)


@app.command()
def bot(
    invite: Annotated[str, Argument(help="An invite link.")],
    player: Annotated[str, Option(help="A built-in bot, or module:Class.")] = "veteran",
    account: Annotated[
        str | None, Option(metavar="NAME", help="Play as this member. Asks for the password.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Seat a bot in a match, and play it to the end. It accepts a referee or a broadcast.

    To play under an account with no prompt, set COUNTERFIRE_SESSION and COUNTERFIRE_SERVER.
    """
    from counterfire_server.cli.players import play_online

    report(play_online(invite, player, account), as_json=as_json)


@app.command()
def scenarios(content: ContentFolder = None, as_json: Json = False) -> None:
    """List the scenarios."""
    from counterfire_server.content.offer import Offer

    offered = Offer(content).scenarios
    if as_json:
        print(json.dumps(offered))
        return
    for scenario in offered:
        console().print(f"{scenario['name']}: {scenario['title']}", style="bold")
        console().print(f"{scenario['text']}\n")


@app.command()
def check(
    file: Annotated[Path, Argument(help="A scenario, map, catalogue or design.")],
    content: ContentFolder = None,
    as_json: Json = False,
) -> None:
    """Check a file, and say what to change if it cannot be used. A design is priced."""
    from counterfire_server.cli.check import check_file, print_bill

    figures = check_file(file, content)
    bill = None if as_json else figures.pop("bill", None)
    report(figures, as_json=as_json)
    if bill:
        print_bill(bill)


@app.command()
def simulate(
    scenario: Annotated[str, Argument(help="A name from `counterfire scenarios`, or a file.")],
    seed: Annotated[int, Option(help="The first game's. Each later game takes the next.")] = 0,
    games: Annotated[int, Option(min=1, max=1_000_000)] = 1,
    bots: Annotated[
        str, Option(metavar="A,B", help="One for each seat, or one for all.")
    ] = "veteran",
    swap: Annotated[bool, Option("--swap", help="Change sides after each game.")] = False,
    jobs: Annotated[
        int | None, Option(min=1, max=1024, help="Games at once. [default: one for each core]")
    ] = None,
    replay: Annotated[Path | None, Option(metavar="FILE", help="Save the first game.")] = None,
    budget: Annotated[
        int | None, Option(min=0, max=1_000_000_000, help="Credits for each side to buy its force.")
    ] = None,
    average_damage: Annotated[
        bool, Option("--average-damage", help="Ships' weapons do their average, with no roll.")
    ] = False,
    sides: Annotated[int | None, Option(help="How many play, if the scenario allows more.")] = None,
    team: Annotated[int, Option(min=1, help="Seats on each side.")] = 1,
    content: ContentFolder = None,
    as_json: Json = False,
) -> None:
    """Play bots against each other, with no network."""
    from counterfire_arena import Fixture
    from counterfire_protocol.errors import RequestError
    from counterfire_server.cli.simulate import in_words, simulate_games

    try:
        fixture = Fixture.of(
            scenario,
            content=content,
            budget=budget,
            average_damage=average_damage,
            sides=sides,
            team=team,
        )
    except RequestError as error:
        raise CommandError(error.text) from None
    names = [name.strip() for name in bots.split(",")]
    figures = simulate_games(fixture, names, range(seed, seed + games), swap, jobs, replay)
    report(figures if as_json else in_words(figures), as_json=as_json)


@app.command()
def verify(
    file: Annotated[Path, Argument(help="A replay.")],
    published: Annotated[
        str | None, Option("--hash", help="The secret's hash as shown when the match began.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Run a replay again, and exit with status 1 if it comes out differently."""
    from counterfire_protocol.records import FormatError
    from counterfire_server.matches import replay

    try:
        with file.open("rb") as opened:
            verdict = replay.verify(opened, published)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except FormatError as error:
        raise CommandError(f"Cannot verify {file}: {error}.") from None
    report(vars(verdict), as_json=as_json)
    raise typer.Exit(0 if verdict.ok else 1)


app.command()(loadtest)
