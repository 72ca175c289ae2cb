import pytest

from members.models import CorrectionNote, Report
from seasons.closing import close_season
from seasons.models import Award, Season
from tests import build
from tests.seasons.club import season


@pytest.mark.parametrize("model", [Report, CorrectionNote, Season, Award])
def test_each_row_opens_in_the_admin_and_can_be_deleted(pool, ann, ben, as_admin, model):
    game = build.game(pool, "Ann", "1-0", "Ben")
    game.result = "0-1"
    game.save()
    close_season(season(pool))
    ann.report(ben)
    row = model.objects.first()
    address = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"

    assert f"{address}{row.pk}/change/" in as_admin.get(address).text
    assert str(row) in as_admin.get(f"{address}{row.pk}/change/").text
    as_admin.post(f"{address}{row.pk}/delete/", {"post": "yes"})

    assert not model.objects.filter(pk=row.pk).exists()
