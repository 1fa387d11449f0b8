"""Characters from pasted stat blocks, Savaged.us exports and Foundry actors.

Each format's reader fills in a `Draft`; `finishing` applies what holds for all of them.
"""
