"""Theories, behind the one interface in protocol.py, and the domains of items that they are about."""
