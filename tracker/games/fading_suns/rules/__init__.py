"""Rolls, slots, injury and the other rules that every action draws on."""
