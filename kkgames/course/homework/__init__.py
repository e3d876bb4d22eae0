"""What the homework's notebook calls. Released notebooks depend on these names.

Each is imported when it is first used: the Python that runs a submission has no checker.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
