"""The services that a search may be sent to. Only an administrator adds one."""
