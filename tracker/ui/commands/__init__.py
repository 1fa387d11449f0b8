"""Every command of the window: a file for each menu, and the registry that they fill."""
