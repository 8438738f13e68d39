"""A page that was opened earlier undoes nothing, and publishes nothing that it did not show."""

from tests.support.cast import run_sweep
from tests.support.programs import Program


def settings_form(cast):
    return cast.gm.get(f"{cast.url}settings/").form()


def test_an_old_settings_tab_changes_only_what_was_changed_in_it(playing):
    old = settings_form(playing)
    newer = {"turn_hours": 12, "close_early": False, "auto_publish": True, "rules-turn_limit": 30}
    newer |= {"weekdays": [1, 5], "time": "21:00", "zone": "Europe/Berlin", "rules-informers": False}
    assert not settings_form(playing).send(**newer).alerts
    expected = settings_form(playing).values | {"title": ["Snow"], "rules-informers_every": ["3"]}
    assert not old.send(title="Snow", **{"rules-informers_every": 3}).alerts
    saved = settings_form(playing).values
    assert {name for name in saved if saved[name] != expected[name]} == {"seen", "csrfmiddlewaretoken"}


def test_a_setting_changed_in_both_tabs_is_replaced_only_once_the_other_value_was_shown(playing):
    old = settings_form(playing)
    settings_form(playing).send(turn_hours=12)
    page = old.send(turn_hours=24, title="Snow")
    assert (page.faults, "“12”" in page.text, playing.game.turn_hours) == ({"turn_hours"}, True, 12)
    page.form().send()
    assert (playing.game.turn_hours, playing.game.title) == (24, "Snow")


def test_words_saved_in_another_tab_are_not_published_unseen(playing):
    playing.close()
    old = playing.review().form_with("warned")
    playing.review().form_with("warned").send("1", **{"prose-1": "For you"})
    page = old.send()
    assert (page.alerts, playing.turn.number, page.form_with("warned")["prose-1"]) == (1, 1, "For you")


def void_a_ruling(cast):
    """The order whose dice the GM has set is withdrawn by its player."""
    cast.order(2, {"do": "rob", "by": cast.codes("bandit", "Docks")[:1]})
    cast.close()
    cast.rule(f"faces?{cast.at('roll')}", faces="10 10")
    cast.reopen()
    cast.order(2)


def test_publishing_warns_of_a_ruling_that_has_become_void_and_never_does_it_by_itself(playing):
    void_a_ruling(playing)
    playing.change(auto_publish=True)
    playing.close()
    run_sweep()
    page = playing.review()
    assert "will not be carried out" in page.texts("section", "cautions")[0]
    assert len(Program(playing.gm.user)("GET", f"games/{playing.slug}/turns/1/")["void"]) == 1
    assert (page.form_with("warned").force(warned="").alerts, playing.turn.number) == (1, 1)
    page.form_with("warned").send()
    assert playing.turn.number == 2


def test_publishing_a_correction_warns_of_the_next_turns_orders_that_it_makes_illegal(playing):
    playing.play()
    first, second, *_others = playing.world.members("Apples")
    playing.order(1, *({"do": "guard", "by": [each.code], "target": each.code} for each in (first, second)))
    playing.take_back()
    assert playing.rule("rename", new_code_0="Fresh Code").texts("section", "cautions") == []
    (caution,) = playing.rule("kill", code=f"character:{second.code}").texts("section", "cautions")
    assert "Apples: part of what was sent for the next turn" in caution
