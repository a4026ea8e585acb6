"""One part of tools/benchmark.py, which shows that its server and its probe still work."""

from timing.designer import designer


async def test_a_part_prints_a_wait_and_a_hold_for_each_request(capsys):
    await designer()

    lines = capsys.readouterr().out.strip().splitlines()
    rows = {name: cells for name, *cells in (line[2:-2].split(" | ") for line in lines)}
    assert rows["Request"] == ["One: wait", "Hold", "16: wait", "Hold"]
    assert all(float(cell.strip("*").replace(",", "")) for cell in rows["`muster` an armed truck"])
