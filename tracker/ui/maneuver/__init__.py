"""The dialog in which an exchange is worked out."""
