"""`counterfire odds`: one command for each family of weapons."""

from typing import Annotated

import typer
from typer import Option

from counterfire_server.cli.options import ContentFolder, Json
from counterfire_server.cli.output import report

odds = typer.Typer(
    help="Work out an attack by the engine's own rules.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@odds.command()
def artillery(
    weapon: Annotated[str, Option(help="A weapon in the catalogue, such as howitzer.")],
    metres: Annotated[int, Option("--range", min=0, max=10_000_000, help="In metres.")],
    logic: Annotated[int, Option(min=0, max=1000, help="The gunner's Logic.")],
    level: Annotated[int, Option(min=0, max=100, help="The gunner's artillery skill.")],
    spotted_turns: Annotated[
        int, Option(min=0, max=1000, help="Turns of a spotter's reports.")
    ] = 0,
    tracked_rounds: Annotated[
        int, Option(min=0, max=1000, help="The target's rounds that radar has tracked.")
    ] = 0,
    sensor_penalty: Annotated[
        int, Option(min=0, max=100, help="For spotting through a remote sensor.")
    ] = 0,
    blind: Annotated[bool, Option("--blind", help="Nobody observes the target.")] = False,
    tot: Annotated[
        int | None, Option(min=1, max=1000, metavar="ROUNDS", help="Land this many on one turn.")
    ] = None,
    munition: Annotated[str | None, Option(help="[default: the weapon's usual one]")] = None,
    content: ContentFolder = None,
    as_json: Json = False,
) -> None:
    """Indirect fire: the chance of landing on the aim point, and when."""
    from counterfire_engine.weapons.indirect import Guidance
    from counterfire_server.cli.odds_artillery import artillery_odds

    guidance = Guidance()
    guidance.spotted_turns = spotted_turns
    guidance.tracked_rounds = tracked_rounds
    guidance.sensor = -sensor_penalty
    guidance.blind = blind
    figures = artillery_odds(content, weapon, munition, metres, logic, level, guidance, tot)
    report(figures, as_json=as_json)


@odds.command()
def vehicle(
    chassis: Annotated[str, Option(help="The target's, such as hovercar.")],
    dice: Annotated[int, Option(min=1, max=1000, help="The attack's d10 of damage.")],
    harm: Annotated[
        str, Option("--type", help="ballistic, laser, flame, crash, electrical or sonic.")
    ] = "ballistic",
    screen: Annotated[str | None, Option(help="The screen that is up.")] = None,
    seu: Annotated[
        int | None, Option(min=0, max=1_000_000, help="Its power. [default: a full pack]")
    ] = None,
    coats: Annotated[int, Option(min=0, max=99, help="Of armour.")] = 0,
    reflective: Annotated[bool, Option("--reflective", help="It has reflective paint.")] = False,
    content: ContentFolder = None,
    as_json: Json = False,
) -> None:
    """A hit on a vehicle: what its screen stops, and the roll on the damage table."""
    from counterfire_server.cli.odds_vehicle import vehicle_odds

    figures = vehicle_odds(content, chassis, dice, harm, screen, seu, coats, reflective)
    report(figures, as_json=as_json)
