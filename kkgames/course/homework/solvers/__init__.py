"""All that can work out an answer to a marked task.

The site, Binder and the Python that runs submissions leave this folder out. So the other modules
import it only inside a function, once `stored.has_solvers()` has said that it is there.
"""
