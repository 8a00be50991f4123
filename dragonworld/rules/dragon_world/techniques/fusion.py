"""The Fusion Dance and Potara Fusion: two characters in one body."""

from msgspec import structs

from dragonworld.rules.board import Badge
from dragonworld.rules.dragon_world.actions import EXTRA, Bar, Situation, Variants, aim
from dragonworld.rules.dragon_world.catalogue import Kind, slug_of
from dragonworld.rules.dragon_world.custom import Custom
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.equipment import consume
from dragonworld.rules.dragon_world.gear import Gear
from dragonworld.rules.dragon_world.moves import Use, Veto, used_up
from dragonworld.rules.dragon_world.power import base_power, current_power
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.sheet import SKILLS, Sheet, Skills
from dragonworld.rules.dragon_world.state import Character, Fighter
from dragonworld.rules.dragon_world.statuses import inherit
from dragonworld.rules.dragon_world.techniques.define import technique
from dragonworld.rules.dragon_world.techniques.multi_form import reunite

FUSIONS = {"fusion-dance": (2, 5), "potara-fusion": (3, 10)}  # the multiplier, and the turns that it lasts
NOT_WHOLE = Bar("Neither a fusion nor a split fighter can fuse.", "R128 E13")
NO_PARTNER = Bar("It needs a standing ally who is neither fused nor split.", "R128 E13")


def fused_sheet(first: Sheet, second: Sheet) -> Sheet:
    """The higher of each skill and all that either has. Where an id is shared, the first partner's stands."""
    ids: set[str] = set()

    def union[Own: str | Custom | Gear](*lists: tuple[Own, ...]) -> tuple[Own, ...]:
        kept = []
        for own in sum(lists, ()):
            if (id := own if isinstance(own, str) else own.id) not in ids:
                ids.add(id)
                kept.append(own)
        return tuple(kept)

    def counted(gear: tuple[Gear, ...]) -> tuple[Gear, ...]:
        """Base multipliers are in the partners' Base Power Levels already."""
        return tuple(one if one.activated else structs.replace(one, multiplier=1) for one in gear)

    return Sheet(
        skills=Skills.of(
            dict(zip(SKILLS, map(max, first.skills.ranks, second.skills.ranks, strict=True), strict=True))
        ),
        techniques=union(first.techniques, second.techniques),
        forms=union(first.forms, second.forms),
        items=counted(union(first.items, second.items)),
        traits=counted(union(first.traits, second.traits)),
        tags=tuple(dict.fromkeys(first.tags + second.tags)),
        enhanced=first.enhanced + second.enhanced,
        mastered=first.mastered + second.mastered,
        afterlife=first.afterlife or second.afterlife,
    )


class Fused(Effect):
    name: str = "Fused"
    tone = "plain"
    copied = True
    outlasts_fall = True

    def expired(self, scene: Scene, owner: Fighter) -> None:
        """Each partner comes back with the fusion's HP, Ki, statuses and use counts (R128, R174)."""
        fight, character = scene.fight, owner.character
        if character.split:
            reunite(scene, owner)
        for id in character.partners:
            del fight.became[id]
        first, second = map(fight.body, character.partners)
        fight.became[owner.id] = first.id
        fight.fighters = [first if body is owner else body for body in fight.fighters if body is not first]
        fight.characters = [other for other in fight.characters if other is not character]
        if fight.turn and fight.turn.by == owner.id:
            fight.turn.by = first.id
        fight.link()
        for partner in (first, second):
            partner.condition, partner.crippled, partner.severed = "fighting", (), ()
            partner.hp, partner.ki = min(owner.hp, partner.build.max_hp), min(owner.ki, partner.build.max_ki)
            partner.character.uses = dict(character.uses)
            inherit(scene, partner, owner)
        first.incoming, owner.condition = owner.incoming, "fused"
        scene.end_all(owner, Effect)
        scene.say("status", f"The fusion ends: {first.name} and {second.name} come apart.", at=first)


class Willing(Effect):
    """The first partner's half, which waits on the second for the rest of the round."""

    turns: int | None = 1
    partner: str = ""
    round: int = 0

    def replaces(self, other: Effect) -> bool:
        return False

    def waits(self, owner: Fighter) -> bool:
        return self.round == owner.fight.round and owner.fight.body(self.partner).standing

    def badge(self, owner: Fighter) -> Badge | None:
        partner = owner.fight.body(self.partner)
        return Badge(f"{self.name}: {partner.name} awaits an answer") if self.waits(owner) else None

    def reminder(self, owner: Fighter) -> str:
        if not self.waits(owner):
            return ""
        return (
            f"{owner.fight.body(self.partner).name} has begun the {self.name}: answer it now or not at all."
        )


class Fusing(Effect):
    """The second partner's half. The fusion forms as their turn ends (R161)."""

    turns: int | None = 1
    partner: str = ""
    multiplier: int = 2
    lasts: int = 5
    tone = None

    def expired(self, scene: Scene, owner: Fighter) -> None:
        fight, partner = scene.fight, scene.fight.body(self.partner)
        if not (partner.standing and whole(partner)):
            return
        first, second = partners = sorted((owner, partner), key=fight.place)
        a, b, slug = first.character, second.character, slug_of(self.name)
        character = Character(
            f"{a.id}+{b.id}",
            f"{a.name} + {b.name}",
            a.side,
            fused_sheet(a.sheet, b.sheet),
            self.multiplier * (base_power(first) + base_power(second)),
            uses={use: max(a.uses.get(use, 0), b.uses.get(use, 0)) for use in a.uses | b.uses} | {slug: 1},
            partners=(a.id, b.id),
        )
        hp, ki = max(first.hp, second.hp), max(first.ki, second.ki)
        fusion = Fighter(character.id, character.name, character.id, hp, ki, first_round=fight.round + 1)
        fusion.effects.append(Fused(turns=self.lasts))
        fight.characters.append(character)
        fight.fighters.insert(fight.place(first) + 1, fusion)
        fight.became.pop(fusion.id, None)
        fight.became |= {first.id: fusion.id, second.id: fusion.id}
        fight.link()
        for one in partners:
            for gear in one.character.sheet.items:
                if slug in gear.grants:
                    consume(one, gear)  # R130
            inherit(scene, fusion, one)
            while one.incoming:
                scene.queue(one.incoming.pop(0), fusion)
            one.condition = "fused"
            scene.end_all(one, Effect)
        scene.say("status", f"{a.name} and {b.name} fuse! Power Level {current_power(fusion):,}.", fusion)


def whole(fighter: Fighter) -> bool:
    return not fighter.character.split and not fighter.character.partners


def a_partner(now: Situation) -> Variants:
    return aim(list(filter(whole, now.allies)), NO_PARTNER)


def can_fuse(slug: str) -> Veto:
    """It counts as used only when the fusion forms (R174)."""
    return lambda now: used_up(1) if slug in now.uses else None if whole(now.user) else NOT_WHOLE


def invitation(user: Fighter, name: str, partner: Fighter) -> Effect | None:
    wanted = Willing(name, partner=partner.id, round=user.fight.round)
    return next((effect for effect in user.effects if effect == wanted), None)


def fuse(use: Use) -> None:
    fight, user, partner = use.fight, use.user, use.target
    multiplier, lasts = FUSIONS[slug_of(use.name)]
    if begun := invitation(user, use.name, partner):
        use.end(user, begun)
        use.add(user, Fusing(use.name, partner=partner.id, multiplier=multiplier, lasts=lasts))
        use.tell(f"completes the {use.name} with {partner.name}. They fuse as this turn ends", partner)
    elif fight.place(partner) > fight.place(user):
        use.add(partner, Willing(use.name, partner=user.id, round=fight.round))
        use.tell(f"begins the {use.name}, which {partner.name} must answer this round", partner)
    else:
        use.tell(f"begins the {use.name} in vain, since {partner.name}'s turn this round is past", partner)


RULINGS = "R128 R129 R161 R174 E13"


@technique(
    "Fusion Dance", Kind.SPECIAL, EXTRA, unless=can_fuse("fusion-dance"), variants=a_partner, rulings=RULINGS
)
def fusion_dance(use: Use) -> None:
    """When two allies both use it in one round, they become one fighter for five turns, with twice their
    summed Base Power Level and the better of everything else. Once a battle."""
    fuse(use)


@technique(
    "Potara Fusion",
    Kind.SPECIAL,
    EXTRA,
    unless=can_fuse("potara-fusion"),
    variants=a_partner,
    rulings=f"R130 {RULINGS}",
)
def potara_fusion(use: Use) -> None:
    """As the Fusion Dance, but for ten turns and with three times the sum. The earrings are destroyed."""
    fuse(use)
