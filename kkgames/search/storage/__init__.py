"""How the steps of a search are kept: quickly, within limits, and with an index for seeking."""
