"""The X-Wing Space Race: a fan's racing variant of X-Wing second edition."""
