def random_choices(game, rng):
    """Every setting that is a choice of words, with any of them."""
    choices = {key: game.settings.choices(key) for key in game.settings.model_fields}
    return {
        key: rng.choice(words) for key, words in choices.items() if words[:1] not in ([], ["no"])
    }
