"""The staff's test_*.py files: run by pytest in a process of their own, on proxies."""
