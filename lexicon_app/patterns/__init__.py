"""The patterns that a project uses: how good each is, and those that editors typed or switched off."""
