"""Accounts: the first one, joining by invitation, signing in, and passwords."""
