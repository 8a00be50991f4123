"""Holds: stakes, upkeep, squeezing and escapes, with each side's points pooled."""

from dragonworld.rules.board import Sum, Term
from dragonworld.rules.martial_styles.sheet import PASSED_OUT, Fight, Fighter, Hold, Play, holders
from dragonworld.rules.shared.play import total

UPKEEP = 10  # percent of the stake
SQUEEZE = 10  # percent of the stamina added
RESTS_OWED = 2


def pooled_dc(fight: Fight, victim: Fighter) -> Sum:
    return total("Grapple DC", *(Term(f.name, f.hold.dc) for f in holders(fight, victim) if f.hold))


def seize(play: Play, me: Fighter, victim: Fighter, stake: int) -> None:
    dc = total("Grapple DC", Term("Str", me.strength), Term("stamina", stake), Term("Grapple", me.grapple))
    me.stamina -= stake
    me.hold = Hold(victim.id, stake, dc.total)
    pooled = pooled_dc(play.fight, victim).total
    text = f"{me.name} grapples {victim.name}, staking {stake:,} stamina. The DC is {pooled:,}."
    play.say("hit", text, dc, by=me, at=victim)


def pay_upkeep(play: Play, me: Fighter, hold: Hold) -> None:
    """From stamina while there is any, then from the DC. The stake does not shrink."""
    due = play.fight.share(hold.stake, UPKEEP)
    paid = min(due, me.stamina)
    me.stamina -= paid
    slip = min(due - paid, hold.dc)
    hold.dc -= slip
    if paid:
        play.say("status", f"{me.name} spends {paid:,} stamina to keep the hold.", by=me)
    if slip:
        play.say("status", f"{me.name}'s grip slips by {slip:,}, to DC {hold.dc:,}.", by=me)


def squeeze(play: Play, me: Fighter, hold: Hold, stamina: int) -> None:
    victim = play.fight[hold.victim]
    me.stamina -= stamina
    hold.stake += stamina
    hold.dc += stamina
    lost = min(victim.stamina, play.fight.share(stamina, SQUEEZE))
    victim.stamina -= lost
    victim.hurt = True
    dc = pooled_dc(play.fight, victim)
    text = f"{me.name} squeezes with {stamina:,} stamina. {victim.name} loses {lost:,}. DC {dc.total:,}."
    play.say("move", text, dc, by=me, at=victim)


def effort(fight: Fight, me: Fighter, victim: Fighter, stamina: int) -> Sum:
    """The escape total once `me` adds this stamina."""
    own = [] if me.id in victim.strugglers and fight.house["skill_once"] else me.escape_terms()
    return total("Escape", Term("so far", victim.escape), *own, Term("stamina", stamina))


def shortfall(fight: Fight, me: Fighter, victim: Fighter) -> int:
    """The stamina that would break the hold."""
    needed = pooled_dc(fight, victim).total + (not fight.house["tie_escapes"])
    return max(0, needed - effort(fight, me, victim, 0).total)


def struggle(play: Play, me: Fighter, victim: Fighter, stamina: int) -> None:
    fight = play.fight
    breaks = stamina >= shortfall(fight, me, victim)
    tried, dc = effort(fight, me, victim, stamina), pooled_dc(fight, victim)
    me.stamina -= stamina
    victim.escape = tried.total - (0 if play.house["effort_stays"] else stamina)
    if me.id not in victim.strugglers:
        victim.strugglers.append(me.id)
    deed = "struggles" if me is victim else f"pulls at the hold on {victim.name}"
    result = "breaks free" if breaks else "is still held"
    text = f"{me.name} {deed}: {tried.total:,} against DC {dc.total:,}. {victim.name} {result}."
    play.say("move", text, tried, dc, by=me, at=victim)
    if breaks:
        for holder in holders(fight, victim):
            let_go(play, holder)


def let_go(play: Play, me: Fighter) -> None:
    me.hold = None
    if not me.stamina and me.standing and PASSED_OUT not in me.timers:
        me.rests_owed = RESTS_OWED
        play.say("status", f"{me.name} is exhausted, and must rest for two posts or pass out.", at=me)


def break_dead_holds(play: Play) -> None:
    fight = play.fight
    for fighter in fight.fighters:
        if hold := fighter.hold:
            victim = fight[hold.victim]
            if not (fighter.standing and victim.standing) or PASSED_OUT in fighter.timers:
                play.say("status", f"{fighter.name}'s hold on {victim.name} ends.", by=fighter, at=victim)
                let_go(play, fighter)
    for fighter in fight.fighters:
        if fighter.strugglers and not holders(fight, fighter):
            fighter.escape, fighter.strugglers = 0, []
