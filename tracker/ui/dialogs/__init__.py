"""The dialogs that stand alone: printing, the forecast, the manual, the roster, Next Fight."""
