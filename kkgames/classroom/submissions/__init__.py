"""What a class hands in: the platform's zip, the roster, and who is who."""
