"""A language that is English in brackets, with Slovak's three plural forms.

"Won." becomes "⟦Won.⟧", and a plural "⟦2|3 moves⟧", with the number of its form. The catalogue is
compiled from the extracted templates, so text that is spliced, or said on import, has no brackets.
"""

import gettext
import io
import re
from functools import cache

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from scripts.extract_messages import PACKAGE, extracted


@cache
def pseudo_catalogue(folder=PACKAGE):
    catalogue = Catalog(locale="sk", fuzzy=False)
    for message in extracted(folder):
        if message.pluralizable:
            one, many = message.id
            translation = f"⟦1|{one}⟧", f"⟦2|{many}⟧", f"⟦3|{many}⟧"
        else:
            translation = f"⟦{message.id}⟧"
        if message.id:  # The empty id is the header.
            catalogue.add(message.id, translation, context=message.context)
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def untranslated(text):
    """The words of a text that came through no template.

    >>> untranslated("⟦Level 3 is ⟦won⟧.⟧ Well done! (2, 1)")
    ['Well', 'done']
    """
    removed = True
    while removed:
        text, removed = re.subn("⟦[^⟦⟧]*⟧", " ", text)
    return re.findall(r"[^\W\d_]{2,}", text)
