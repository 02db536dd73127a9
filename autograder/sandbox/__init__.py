"""Running untrusted code: the fork server, the worker and its confinement."""
