"""The history and the streak, in a real page's IndexedDB."""


def test_the_history_and_the_streak_outlive_a_reload(new_tab, site):
    tab = new_tab().open(site).pick("Daily").pick("Chains").playing().keys("Space")
    tab.until(lambda: tab.game("pieces")).keys("KeyR").playing()
    tab.until(lambda: tab.keys("Space").ask("not hasattr(top, 'match') or bool(top.match.end)"))
    tab.until("Streak: 1 day").saved().reload().until("1-day streak")
    tab.pick("Profile").until("Time played")
    assert tab.ask("[top._profile.totals.attempts, top._profile.totals.games]") == [2, 1]
