"""Planting a leak, and seeing whether the secrecy test catches it."""

from tests.support.secrecy.probes import Reader
from tests.support.secrecy.trial import Trial


def after(owner, name, change):
    """A leak: what that function gives is passed through `change`, with its arguments."""

    def plant(monkeypatch):
        honest = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, **named: change(honest(*given, **named), *given))

    return plant


def trial_of(table, only, *names):
    """With those mutations alone, and its survey."""
    trial = Trial(table, 0, names)
    return trial, trial.survey(Reader(table.players[table.number]), "o", thorough=True, only=only)


def missed(table, monkeypatch, leaks):
    for name, (plant, only, mutation) in leaks.items():
        with monkeypatch.context() as patch:
            plant(patch)
            trial, survey = trial_of(table, only, mutation)
            assert survey.answers, f"Nothing was asked that could show {name}."
            if not trial.differences([survey]):
                yield name
