from django.urls import reverse

from seasons.closing import close_season
from tests import build


def certificates(pool):
    """Amelia, who is private, beats Bob twice: 1200 + 20 + 18."""
    for _game in range(2):
        build.game(pool, build.player("Amelia Brown", private=True), "1-0", "Bob")
    dates = {"starts_on": build.DAY, "ends_on": build.DAY}
    season = pool.seasons.create(name="Spring", least_games=1, **dates)
    close_season(season)
    return reverse("certificates", args=[pool.slug, season.pk])


def test_each_award_has_a_sheet_and_a_private_name_must_be_asked_for(pool, as_organizer):
    address = certificates(pool)
    page = as_organizer.get(address)
    # Highest rated, longest streak, and the two who share most active.
    assert page.text.count("This certificate is awarded to") == 4
    assert "Most active This certificate is awarded to Bob 2 games" in build.text(page)
    assert "Amelia" not in page.text
    named = build.text(as_organizer.get(address, {"names": "real"}))
    assert "Highest rated This certificate is awarded to Amelia Brown Rated 1238" in named


def test_hidden_ratings_awards_must_be_asked_for_and_have_no_figure(pool, as_organizer):
    pool.hide_ratings = True
    pool.save()
    address = certificates(pool)
    assert "Highest rated" not in as_organizer.get(address, {"names": "real"}).text
    asked = build.text(as_organizer.get(address, {"awards": "all"}))
    assert "Highest rated" in asked
    assert "1238" not in asked
