"""Pages as a LaTeX document, which needs only the packages of a basic installation."""

from collections.abc import Sequence

from kkgames.classroom.worksheets.question import Page
from kkgames.support.tables import as_latex, latex_text

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage{graphicx}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\begin{document}
"""
_PAGE = r"""
{\large\bfseries %(title)s}\hfill %(corner)s
\par\medskip\hrule\medskip
%(task)s
\begin{center}
\includegraphics[page=%(number)d,width=\linewidth,height=9cm,keepaspectratio]{%(pictures)s}
\end{center}
\begin{center}
%(table)s
\end{center}
\bigskip
%(results)s
\newpage
"""
_BLANK = r"\rule{5cm}{0.4pt}"


def _field(name: str, answer: str) -> str:
    return f"{latex_text(name)}: {latex_text(answer) or _BLANK}"


def document(pages: Sequence[Page], pictures: str, comment: str = "") -> str:
    """`pictures` names a PDF that has each page's picture, in their order."""
    parts = [f"% {comment}\n" if comment else "", _PREAMBLE]
    for number, page in enumerate(pages, 1):
        fields = {
            "title": latex_text(page.title),
            "corner": _field(*page.corner),
            "task": latex_text(page.task),
            "number": number,
            "pictures": pictures,
            "table": as_latex(page.columns, page.rows),
            "results": r" \hfill ".join(_field(*result) for result in page.results),
        }
        parts.append(_PAGE % fields)
    return "".join([*parts, "\n\\end{document}\n"])
