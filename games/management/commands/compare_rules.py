from typing import Any

from django.core.management.base import CommandParser

from games.comparing.comparison import Comparison, Contender
from games.comparing.sample import Sample
from pools.commands import ClubCommand, find_pool


class Command(ClubCommand):
    help = "Show how well each preset predicts a pool's games. The pool is not changed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the pool")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        comparison = Sample.of(find_pool(slug)).comparison()
        if comparison is None:
            self.stdout.write("Too few games to tell: a comparison needs at least two rated games.")
            return
        self._write_contenders(comparison)
        self._write_k_range(comparison)
        self.stdout.write(f"\n{comparison.conclusion}")

    def _write_contenders(self, comparison: Comparison) -> None:
        later, games = comparison.later_games, comparison.earlier_games + comparison.later_games
        width = max(len(str(each.name)) for each in comparison.contenders)
        self.stdout.write(f"Predicting the later {later} of {games} games. Lower is better.\n\n")
        self.stdout.write(f"{'Preset':9}{'Rules':{width}}  Log loss   Brier  Against this pool's")
        for each in comparison.contenders:
            preset = each.system.key if each.system else "-"
            figures = f"{each.marks.log_loss:8.4f}  {each.marks.brier:.4f}"
            self.stdout.write(f"{preset:9}{each.name!s:{width}}  {figures}  {_gap(each)}")

    def _write_k_range(self, comparison: Comparison) -> None:
        self.stdout.write("\nLog loss of fixed-k  Earlier half  Later half")
        for k, trial in comparison.k_trials.items():
            figures = f"{trial.earlier_log_loss:12.4f}  {trial.later.log_loss:10.4f}"
            note = "  chosen on the earlier half" if k == comparison.chosen_k else ""
            self.stdout.write(f"K {k:<17}  {figures}{note}")


def _gap(contender: Contender) -> str:
    if contender.gap is None:
        return "(this pool's rules)"
    size, margin = contender.gap
    return f"{size:+.4f}" if margin is None else f"{size:+.4f} +/- {margin:.4f}"
