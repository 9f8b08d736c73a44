"""A finger on Tramways' live board."""


def choices_of(step):
    """All that the page offers at a step: its targets, keys and menus' entries."""
    groups = (step.targets, step.toggles, *step.keypad, *(menu.choices for menu in step.menus))
    return [choice for group in groups for choice in group]


def wander(draft, chance):
    """The steps of random choices, from the first to one that has a move."""
    step = draft("")
    yield step
    while not (step.move and chance.random() < 0.7) and (choices := choices_of(step)):
        among = step.targets if step.targets and chance.random() < 0.5 else choices
        step = draft(chance.choice(among).text)
        yield step


def tap(draft, *places, text=""):
    """The step after some taps, each taken as the page takes it."""
    step = draft(text)
    for place in places:
        meant = [target for target in step.targets if target.at == place]
        assert len(meant) < 2, meant
        step = draft(meant[0].text) if meant else draft(step.text, place)
    return step
