"""The rules of both games, the players, the exact solver and matches."""

import lazy_loader

__getattr__, _, _ = lazy_loader.attach(__name__, ["players"])  # which is `kk.players`
