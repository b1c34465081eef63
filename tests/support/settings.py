def random_choices(game, rng):
    """A random word for each setting that is a choice of words other than yes and no."""
    choices = {key: game.settings.choices(key) for key in game.settings.model_fields}
    return {
        key: rng.choice(words) for key, words in choices.items() if words[:1] not in ([], ["no"])
    }
