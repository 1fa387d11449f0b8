"""The rules that attacks, turns, actions and styles all build on."""
