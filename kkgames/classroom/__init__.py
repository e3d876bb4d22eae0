"""What a lecturer runs: marking, the tournament, worksheets and the site."""
