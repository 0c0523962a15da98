"""The time of every page, API endpoint and command, on a small project and on a large one."""
