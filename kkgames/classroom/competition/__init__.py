"""A class tournament: from what the students handed in to a page for the projector."""
