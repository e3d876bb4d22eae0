"""Which submissions are alike, or like a known answer: `similar.html`, and a note for each."""

from kkgames.classroom.similarity.report import Similarity, compare_class

__all__ = ["Similarity", "compare_class"]
