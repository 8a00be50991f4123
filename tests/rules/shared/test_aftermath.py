from tests.scripts.playing import play


def changes(run, entrant):
    return run.game.aftermath(run.state, ())[entrant]["sheet"]


def test_rage_keeps_bonus_exp_tokens_and_ascension():
    run = play("""
        game: rage
        fighters: [{id: ana, bonus_exp: 5, mystic_tokens: 2}, {id: bo, hp: 10}]
        steps:
          - {by: ana, do: ascend-surely, token: mystic}
          - {by: gm, do: allow}
          - {by: bo, do: end}
          - {by: ana, do: strike}
          - {by: ana, do: launch}
          - {by: bo, do: dodge}
          - {by: gm, do: damage, damage: 30}
          - {by: ana, do: exp}
    """)
    kept = {"bonus_exp": 25, "mystic_tokens": 1, "ssj": 25, "ascended": True}
    assert changes(run, "ana").items() >= kept.items()


def test_power_ratio_keeps_karma_and_an_awakening_which_cannot_be_had_again():
    fight = """
        game: power-ratio
        fighters:
          - {id: guru, techniques: [{id: touch, power: power-up, variations: [awaken]}]}
          - {id: ana, karma: 3, villainy: mean, vices: [bully], awakenings: "%s"}
        steps:
          - {by: guru, do: power, using: touch, at: ana, refused: %s}
    """
    run = play(fight % ("", "false") + "      - {by: ana, do: attack, spend: sure}")
    kept = changes(run, "ana")
    assert (kept["karma"], kept["basic"]) == (2, "3")
    play(fight % (kept["awakenings"], "true"))
