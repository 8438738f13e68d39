"""The host's words in a game that has bots and numbered turns."""


def test_a_player_who_resigns_and_his_gm_are_told_of_the_bot(cast):
    cast.found()
    cast.gm.get(cast.url).form("/start/").send()
    cast.publish()
    assert "A bot stands in" in cast.player.get(f"{cast.url}seats/1/resign/").text
    assert "let a bot play" in cast.gm.get(f"{cast.url}seats/1/replace/").form().send().text
