"""Count, score and choose words. The package behind the book *Which Words Matter?*"""

import lazy_loader

# __init__.pyi lists the public names. Each is imported on first use, so that counting words never
# loads a plotting library.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
