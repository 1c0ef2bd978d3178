"""From a master to what students get, and what must never go with it. Start at `deriving.py`."""
