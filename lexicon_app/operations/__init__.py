"""Keeping an installation running: workers, health, backups and clean-up."""
