from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from battles.services.desk import LONGEST_REASON
from dragonworld.world.forms.fields import WholeNumberField
from sheets.models import Holding
from sheets.spoils import Choices, Fighter, Taking

SHARED = {"zeni": "Zeni", "dragon_balls": "Dragon Balls"}


class SpoilsForm(forms.Form):
    """Asks only what this fight leaves open. Fields are named `<what>-<entrant>`."""

    def __init__(
        self, data: QueryDict | None, fighters: Sequence[Fighter], entered: Choices | None, *, reason: bool
    ) -> None:
        super().__init__(data)
        self.victors = [fighter for fighter in fighters if fighter.fate.won]
        self.losers = [fighter for fighter in fighters if fighter.leaves_a_choice and self.victors]
        usual = Taking(zeni=True, dragon_balls=True)
        for loser in self.losers:
            self._ask_about(loser, entered.takings.get(loser.id, Taking()) if entered else usual)
        pools = {
            "zeni": any(f.purse for f in self.losers),
            "dragon_balls": any(f.dragon_balls for f in self.losers),
        }
        for what, label in SHARED.items():
            for victor in self.victors if pools[what] and len(self.victors) > 1 else ():
                share = WholeNumberField(label=f"{victor.character}'s {label}", required=False)
                share.widget.attrs["placeholder"] = "An even share"
                self._add(f"share-{what}", victor, share, getattr(entered or Choices(), what).get(victor.id))
        if reason:
            self.fields["reason"] = forms.CharField(
                max_length=LONGEST_REASON,
                required=False,
                help_text="Everyone will see it in the fight's log.",
            )

    def _add(self, what: str, fighter: Fighter, field: forms.Field, initial: object) -> None:
        field.initial = initial
        self.fields[f"{what}-{fighter.id}"] = field

    def _ask_about(self, loser: Fighter, taking: Taking) -> None:
        def tick(what: str, label: str) -> None:
            self._add(what, loser, forms.BooleanField(label=label, required=False), getattr(taking, what))

        if loser.purse:
            tick("zeni", f"Take half the Zeni: {loser.purse:,}")
        if loser.dragon_balls:
            tick("dragon_balls", f"Take every Dragon Ball: {loser.dragon_balls}")
        if loser.items:
            labels = {_label(loser, item): item.pk for item in loser.items}
            labels |= {_label(loser, item): item.pk for item in loser.items if item.pk == taking.item}
            offered = [("", "Nothing"), *((pk, label) for label, pk in sorted(labels.items()))]
            item = forms.TypedChoiceField(
                label="Take one item", choices=offered, coerce=int, empty_value=None, required=False
            )
            self._add("item", loser, item, taking.item)
            if len(self.victors) > 1:
                takers = [(victor.id, victor.character.name) for victor in self.victors]
                taker = forms.ChoiceField(label="Give it to", choices=takers, required=False)
                self._add("item_to", loser, taker, taking.item_to)
        if loser.fate.killable:
            tick("kill", f"Kill {loser.character}")

    def by_loser(self) -> Iterator[tuple[Fighter, list[forms.BoundField]]]:
        for loser in self.losers:
            names = (f"{what}-{loser.id}" for what in ("zeni", "dragon_balls", "item", "item_to", "kill"))
            yield loser, [self[name] for name in names if name in self.fields]

    def shares(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("share-")]

    def choices(self) -> Choices:
        """What was sent, once valid, or else what the form starts with."""
        values = self.cleaned_data if self.is_bound else {field.name: field.initial for field in self}

        def given(name: str, fighter: Fighter) -> Any:
            return values.get(f"{name}-{fighter.id}")

        takings = {
            loser.id: Taking(
                **{what: given(what, loser) for what in Taking.__struct_fields__ if given(what, loser)}
            )
            for loser in self.losers
        }
        shares = {
            what: {v.id: share for v in self.victors if (share := given(f"share-{what}", v)) is not None}
            for what in SHARED
        }
        return Choices(takings, **shares)


def _label(loser: Fighter, item: Holding) -> str:
    return f"{item} (needs repair)" if item.needs_repair or item in loser.worn else str(item)
