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


@odds.command()
def firearm(
    weapon: Annotated[str, Option(help="A firearm in the catalogue, such as smg.")],
    metres: Annotated[int, Option("--range", min=0, max=10_000_000, help="In metres.")],
    skill: Annotated[int, Option(min=1, max=30, help="The shooter's dice.")] = 6,
    posture: Annotated[str, Option(help="standing, kneeling or prone.")] = "standing",
    unsighted: Annotated[bool, Option("--unsighted", help="From the hip.")] = False,
    one_handed: Annotated[bool, Option("--one-handed", help="With one hand.")] = False,
    aim: Annotated[int, Option(min=0, max=99, help="Actions spent aiming.")] = 0,
    mode: Annotated[str | None, Option(help="single, burst or auto. [default: single]")] = None,
    bullets: Annotated[
        int | None, Option(min=1, max=1000, help="On automatic. [default: the most]")
    ] = None,
    second: Annotated[bool, Option("--second", help="The turn's second pull.")] = False,
    kit: Annotated[
        list[str] | None, Option(help="Once for each part, such as silencer, smartlink or stock.")
    ] = None,
    suppressed: Annotated[bool, Option("--suppressed", help="With a gas suppressor.")] = False,
    spent: Annotated[
        bool, Option("--suppressor-off", help="Its insert is worn out, or its gas is set high.")
    ] = False,
    repeater: Annotated[bool, Option("--repeater", help="The action is worked by hand.")] = False,
    munition: Annotated[str | None, Option(help="[default: the weapon's usual one]")] = None,
    pace: Annotated[str, Option(help="The shooter's: still, walking or running.")] = "still",
    wounds: Annotated[int, Option(min=0, max=1000, help="The shooter's boxes of wounds.")] = 0,
    target_pace: Annotated[str, Option(help="Walking gives no modifier.")] = "walking",
    cover: Annotated[bool, Option("--cover", help="The target is in cover.")] = False,
    armour: Annotated[int, Option(min=0, max=30, help="The target's body armour.")] = 0,
    body: Annotated[int, Option(min=0, max=30, help="The target's dice to resist.")] = 4,
    unaware: Annotated[bool, Option("--unaware", help="The target is surprised.")] = False,
    perception: Annotated[int, Option(min=0, max=30, help="A listener's dice.")] = 4,
    listener: Annotated[
        str | None, Option(help="For a sighted listener, where the shot is: ahead or aside.")
    ] = None,
    content: ContentFolder = None,
    as_json: Json = False,
) -> None:
    """One pull of a trigger: the chances of a hit, of each wound, and of being heard."""
    from counterfire_server.cli.odds_firearm import Mark, Pull, firearm_odds

    pull = Pull(
        weapon=weapon,
        metres=metres,
        skill=skill,
        posture=posture,
        unsighted=unsighted,
        one_handed=one_handed,
        aim=aim,
        mode=mode,
        bullets=bullets,
        second=second,
        kit=kit or [],
        suppressed=suppressed,
        spent=spent,
        repeater=repeater,
        munition=munition,
        pace=pace,
        wounds=wounds,
    )
    mark = Mark(target_pace, cover, armour, body, unaware, perception, listener)
    report(firearm_odds(content, pull, mark), as_json=as_json)


@odds.command()
def missile(
    weapon: Annotated[str, Option(help="A launcher or a bomb rack.")] = "missile-launcher",
    warhead: Annotated[str | None, Option(help="[default: the weapon's usual one]")] = None,
    damage: Annotated[str | None, Option(help="In place of a warhead, such as 7D+1.")] = None,
    blast: Annotated[bool, Option("--blast", help="That damage has a blast.")] = False,
    volley: Annotated[
        int | None, Option(min=1, max=400, help="Missiles in a committed volley.")
    ] = None,
    rapid: Annotated[int | None, Option(min=1, max=400, help="Missiles in rapid fire.")] = None,
    autofire: Annotated[
        int | None, Option(min=1, max=400, help="The most missiles that autofire sends.")
    ] = None,
    step: Annotated[
        int | None, Option(min=1, max=3, help="Pips that autofire adds a missile. [default: 1]")
    ] = None,
    barrage_depth: Annotated[
        int | None, Option(min=0, max=100, help="Spaces from the target to a barrage's edge.")
    ] = None,
    blast_increments: Annotated[
        int | None, Option(min=0, max=1000, help="From the target to the burst.")
    ] = None,
    metres: Annotated[
        int | None,
        Option("--range", min=0, max=10_000_000, help="In metres. It adds chances and flight."),
    ] = None,
    range_upgrades: Annotated[int, Option(min=0, max=10, help="The launcher's.")] = 0,
    skill: Annotated[str, Option(help="The gunner's.")] = "4D",
    dodge: Annotated[str, Option(help="The target's.")] = "3D",
    content: ContentFolder = None,
    as_json: Json = False,
) -> None:
    """A missile, a volley or a barrage: its damage, the dodge, and its chance and flight."""
    from counterfire_server.cli.odds_missile import Salvo, missile_odds

    salvo = Salvo(
        weapon=weapon,
        damage=damage,
        warhead=warhead,
        blast=blast,
        committed=volley,
        rapid=rapid,
        autofire=autofire,
        step=step,
        depth=barrage_depth,
        increments=blast_increments,
        metres=metres,
        range_upgrades=range_upgrades,
        skill=skill,
        dodge=dodge,
    )
    report(missile_odds(content, salvo), as_json=as_json)


@odds.command()
def starship(
    weapon: Annotated[str, Option(help="A ship's weapon, such as rail-cannon.")],
    feet: Annotated[int, Option("--range-ft", min=0, max=10_000_000, help="In feet.")],
    linked: Annotated[int | None, Option(min=2, max=16, help="Weapons in a fire link.")] = None,
    variable: Annotated[bool, Option("--variable", help="The link is variable.")] = False,
    fire: Annotated[
        str | None, Option(help="For a variable link: whole, pairs or singly. [default: whole]")
    ] = None,
    battery: Annotated[
        int | None, Option(min=2, help="Weapons in a battery: 2 to 5, by the built-in rules.")
    ] = None,
    autofire: Annotated[bool, Option("--autofire", help="Against each ship covered.")] = False,
    gunner: Annotated[int, Option(min=-50, max=50, help="The gunner's attack bonus.")] = 8,
    size: Annotated[str, Option(help="The firer's: huge, gargantuan or colossal.")] = "colossal",
    targeting: Annotated[int, Option(min=-50, max=50, help="The firer's bonus.")] = 0,
    average: Annotated[bool, Option("--average-damage", help="Damage is not rolled.")] = False,
    defense: Annotated[
        int | None, Option(min=-50, max=50, help="The target's. [default: as if unidentified]")
    ] = None,
    hardness: Annotated[int, Option(min=0, max=1000, help="The target's.")] = 0,
    resistance: Annotated[int, Option(min=0, max=1000, help="To this type of damage.")] = 0,
    cloak: Annotated[
        bool, Option("--cloak", help="The target is cloaked, in the square guessed.")
    ] = False,
    stealth: Annotated[bool, Option("--stealth", help="It has a stealth screen.")] = False,
    content: ContentFolder = None,
    as_json: Json = False,
) -> None:
    """A ship's attack: its damage, the chances of a hit and of a critical, and its purchase DC."""
    from counterfire_server.cli.odds_starship import Broadside, Quarry, starship_odds

    attack = Broadside(
        weapon, feet, linked, variable, fire, battery, autofire, gunner, size, targeting, average
    )
    quarry = Quarry(defense, hardness, resistance, cloak, stealth)
    report(starship_odds(content, attack, quarry), as_json=as_json)
