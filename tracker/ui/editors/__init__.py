"""Dialogs that edit a draft through the forms that a game describes."""
