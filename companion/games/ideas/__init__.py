"""The Ideas game: a fan's board game about getting a model through LEGO Ideas."""
