"""What a player whose faction is out is told."""

from factions.models import Character


def test_he_is_told_on_which_turn_it_dropped_out_and_what_he_can_still_do(cast):
    cast.found()
    cast.gm.get(cast.url).form("/start/").send("1")
    cast.publish()
    cast.play()
    Character.objects.filter(faction__seat=2).update(fate="sudden")
    cast.play()
    cast.play()
    home, desk = cast.rival.get("/"), cast.rival.get(cast.desk(2))
    assert "dropped out on turn 2. You can still read the news and talk." in home.text
    assert "dropped out on turn 2. You give no more orders, but you can still:" in desk.text
    assert "dropped out" not in cast.player.get("/").text
