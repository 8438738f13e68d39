"""How each of the GM's rulings reads. Plain text."""

from django.utils.translation import gettext as _

from factions.rules.captives import questioning_key
from factions.rules.rulings.adding import AddCharacters, AddNotebook, AddSponsors, Coins
from factions.rules.rulings.applying import RULING, End, SetFaces, SetInitiative
from factions.rules.rulings.evidence import AddCrime, AddLead, Withhold
from factions.rules.rulings.fates import Capture, Free, Kill, Move
from factions.rules.rulings.joining import Join
from factions.rules.rulings.orders import Overrule
from factions.rules.rulings.own_names import ChangeList, Reword
from factions.rules.rulings.position import Position
from factions.rules.rulings.renaming import Rename
from factions.web.orders.catalogue import DESCRIPTIONS
from factions.wording import classes, own_lists, terms
from factions.wording.leads import word_lead
from factions.wording.orders import in_full
from factions.wording.review import word_crime
from gm.contract.rules import Json
from gm.wording.signs import arrow, left_to_right, listed, semicolon
from gm.wording.text import plain


def word_ruling(content: Json) -> str:
    ruling = RULING.validate_python(content)
    data = ruling.model_dump(mode="json")
    match ruling:
        case End():
            return _("The game ends after this turn.")
        case SetFaces():
            return _faces(ruling)
        case SetInitiative():
            return _("Initiative: %(factions)s.") % {"factions": listed(ruling.factions)}
        case Overrule():
            return _order(data)
        case Coins():
            return _coins(ruling)
        case AddCharacters() | AddSponsors():
            return _added(ruling)
        case AddNotebook():
            hidden = _("A new notebook is hidden, and %(to)s knows where.")
            return (hidden if ruling.hidden else _("%(to)s gets a new notebook.")) % data
        case Kill() | Free() | Move():
            return _fate(data)
        case Capture():
            return _("%(holder)s holds %(code)s captive.") % data
        case Rename():
            news = ((each.code, filter(None, (each.new_code, each.new_name))) for each in ruling.changes)
            changes = semicolon().join(arrow(code, listed(new)) for code, new in news)
            return _("Renamed: %(changes)s.") % {"changes": changes}
        case AddCrime():
            return plain(word_crime(data).text)
        case AddLead() | Withhold():
            return _lead(ruling)
        case Reword():
            change = arrow(ruling.value or ruling.about, ruling.text)
            return _("A lie to %(faction)s is reworded: %(change)s.") % (data | {"change": change})
        case ChangeList():
            return own_lists.word_change(ruling)
        case Position():
            return _("The game is moved in: %(factions)s.") % {"factions": listed(ruling.factions)}
        case Join():
            return _joining(ruling)


def _joining(ruling: Join) -> str:
    new = ruling.founding
    parts = {"faction": new.name, "kind": terms.KINDS[new.kind], "people": classes.people(new.roster) or "—"}
    return _("A new faction joins: %(faction)s, %(kind)s. Bought: %(people)s.") % parts


def _faces(ruling: SetFaces) -> str:
    first, second = ruling.key[:2]
    faces = left_to_right(", ".join(map(str, ruling.faces)))
    if ruling.key == questioning_key(str(second)):
        return _("The die for questioning %(code)s: %(faces)s.") % {"code": second, "faces": faces}
    text = _("Dice of %(faction)s for “%(roll)s”: %(faces)s.")
    if ruling.key[-1] == "defence":
        text = _("Defence dice against %(faction)s: %(faces)s.")
    # A key comes from the API as it was typed, and need not be that of an order's roll.
    roll = DESCRIPTIONS[str(second)].label if second in DESCRIPTIONS else second
    return text % {"faction": first, "roll": roll, "faces": faces}


def _order(data: Json) -> str:
    orders = {part: in_full(data[part]) for part in ("was", "now") if data[part]}
    if not data["was"]:
        text = _("%(faction)s also gives the order “%(now)s”.")
    elif not data["now"]:
        text = _("The order “%(was)s” of %(faction)s is cancelled.")
    else:
        text = _("The order “%(was)s” of %(faction)s becomes “%(now)s”.")
    return text % (data | orders)


def _coins(ruling: Coins) -> str:
    if ruling.total:
        text = _("%(faction)s has %(coins)s in all.")
    else:
        text = _("%(faction)s loses %(coins)s.") if ruling.coins < 0 else _("%(faction)s gains %(coins)s.")
    return text % {"faction": ruling.faction, "coins": terms.coins(abs(ruling.coins))}


def _added(ruling: AddCharacters | AddSponsors) -> str:
    who = terms.class_name(ruling.class_) if isinstance(ruling, AddCharacters) else _("sponsor")
    added = f"{who} {ruling.code}" if ruling.code else f"{who} \N{MULTIPLICATION SIGN} {ruling.number}"
    return _("Added to %(faction)s: %(added)s.") % {"faction": ruling.faction, "added": added}


def _fate(data: Json) -> str:
    if data["what"] == "notebook" and data.get("hidden"):
        return _("Notebook %(code)s is hidden, and %(to)s knows where.") % data
    texts = {
        ("kill", "character"): _("%(code)s dies."),
        ("kill", "sponsor"): _("The sponsor %(code)s is lost."),
        ("kill", "notebook"): _("Notebook %(code)s leaves the game."),
        ("free", "character"): _("%(code)s is alive and free."),
        ("free", "sponsor"): _("The sponsor %(code)s pays again."),
        ("free", "notebook"): _("Notebook %(code)s goes to a new sect."),
        ("move", "character"): _("%(code)s goes over to %(to)s."),
        ("move", "sponsor"): _("%(code)s goes over to %(to)s."),
        ("move", "notebook"): _("Notebook %(code)s goes to %(to)s."),
    }
    return texts[data["do"], data["what"]] % data


def _lead(ruling: AddLead | Withhold) -> str:
    text = _("Withheld from %(faction)s: %(lead)s")
    if isinstance(ruling, AddLead):
        text = (
            _("Confirmed to %(faction)s: %(lead)s")
            if ruling.confirmed
            else _("Told to %(faction)s: %(lead)s")
        )
    lead = word_lead(ruling.what, ruling.about, ruling.value, confirmed=False)
    return text % {"faction": ruling.faction, "lead": plain(lead.text)}
