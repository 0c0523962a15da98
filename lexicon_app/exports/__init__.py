"""What leaves a project as a file, and decisions that come back as one."""
