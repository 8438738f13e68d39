"""The roles of Bazpors, a file each, and the order of their actions. Their words are in `wording.roles`."""

from mafia.rules.bazpors.roles import (
    bazpors,
    citizen,
    detective,
    doctor,
    godfather,
    mohaghegh,
    nato,
    plain_mafia,
    rooyintan,
    shayad,
    sniper,
)

#: In the order in which nato's guess offers them.
ROLES = {
    role.name: role
    for role in (
        citizen.ROLE,
        plain_mafia.ROLE,
        godfather.ROLE,
        nato.ROLE,
        shayad.ROLE,
        detective.ROLE,
        doctor.ROLE,
        bazpors.ROLE,
        mohaghegh.ROLE,
        rooyintan.ROLE,
        sniper.ROLE,
    )
}

#: A night's actions are called at a live table, resolved and logged in this order (B2).
NIGHT_ORDER = (
    mohaghegh.LINK,
    plain_mafia.SHOT,
    nato.GUESS,
    godfather.TRADE,
    shayad.PICK,
    detective.CHECK,
    sniper.SHOT,
    doctor.SAVE,
    bazpors.SUMMONS,
)

ACTIONS = {action.key: action for action in NIGHT_ORDER}
#: The role that each action needs alive, by the action's key. The mafia's shot needs none.
OWNERS = {
    action.key: role.name for role in ROLES.values() for action in (role.action, role.mafia_action) if action
}
#: The keys of the actions of which the mafia take one a night (B3).
MAFIA_ACTIONS = tuple(
    key
    for key, action in ACTIONS.items()
    if action is plain_mafia.SHOT or action is ROLES[OWNERS[key]].mafia_action
)
#: By the ability's name: how often a game it can be used, and the role that it leaves the game with.
USES = {action.ability.name: action.ability.uses for action in NIGHT_ORDER if action.ability}
HOLDERS = {action.ability.name: OWNERS[action.key] for action in NIGHT_ORDER if action.ability}
GUESSABLE = nato.guessable(ROLES.values())
