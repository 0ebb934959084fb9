"""Events that have not ended get what their records will need: each round's draw, and who was passed over."""

from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    slots = apps.get_model("tournaments", "Slot").objects
    begun = apps.get_model("tournaments", "Tournament").objects.filter(event__ended_at=None)
    for tournament in begun.filter(status__in=["running", "finished"]):
        entered = tournament.event.subscriptions.in_bulk()
        seeds = {seed: entered[pk] for seed, pk in enumerate(tournament.seeding, 1)}
        played = slots.filter(match__tournament=tournament).order_by("match__round")
        last_rounds = dict(played.values_list("seed", "match__round"))
        drawn = len(set(tournament.matches.values_list("round", flat=True)))
        for number in range(drawn + (tournament.status == "finished")):
            # Nobody noted when a player was disqualified. Right after their last match gives the same draws.
            free = [
                seed
                for seed, each in seeds.items()
                if not each.is_disqualified or last_rounds.get(seed, -1) >= number
            ]
            tournament.draws.create(round=number, field=len(seeds), free=free, drawn_at=tournament.starts_at)
        if tournament.payout:
            unplaced = set(tournament.payout.entrants.filter(place=None).values_list("player", flat=True))
            tournament.passed_over = [seed for seed, each in seeds.items() if each.player_id in unplaced]
            tournament.save(update_fields=["passed_over"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_events")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
