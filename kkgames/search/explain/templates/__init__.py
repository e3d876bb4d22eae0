"""Tables of whole sentences, each under the values that choose it.

Each is written out in full, since "with cost 4" and "in the queue" change their form in other
languages. There is one for each case that a search of the catalogue can come to.
"""
